package frontend_test

import (
	"go/constant"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

const (
	module          = "github.com/ogive/ogive"
	serverCatalogue = "src/i18n/es/server.json"
)

// serverTexts returns every constant that is used as a text.Template.
func serverTexts(t *testing.T) map[string]bool {
	mode := packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: ".."}, "./api/...", "./authoring/...", "./classroom/...", "./domain/...", "./platform/...", "./school/...")
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(loaded))
	texts := map[string]bool{}
	for _, p := range loaded {
		for _, found := range p.TypesInfo.Types {
			if found.Value != nil && found.Type.String() == module+"/domain/text.Template" {
				texts[constant.StringVal(found.Value)] = true
			}
		}
	}
	delete(texts, "")
	return texts
}

// The translations themselves are checked in src/i18n/catalogue.test.ts.
func TestTheCatalogueListsEveryTextOfTheServer(t *testing.T) {
	stored, err := os.ReadFile(serverCatalogue)
	require.NoError(t, err)
	var catalogue map[string]string
	require.NoError(t, json.Unmarshal(stored, &catalogue))
	texts := serverTexts(t)
	require.Greater(t, len(texts), 100)
	if os.Getenv("UPDATE_CATALOGUES") != "" {
		updated := map[string]string{}
		for text := range texts {
			updated[text] = catalogue[text]
		}
		encoded, err := json.Marshal(updated, json.Deterministic(true), jsontext.WithIndent("  "))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(serverCatalogue, append(encoded, '\n'), 0o600))
		return
	}
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(text string) bool { return catalogue[text] != "" })
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(catalogue)), func(text string) bool { return texts[text] })
	assert.Empty(t, missing, "run `make catalogues`, and translate what it adds")
	assert.Empty(t, unused, "run `make catalogues`")
}
