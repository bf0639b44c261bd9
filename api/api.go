// Package api serves the JSON API and the web interface. It holds no rules:
// each route passes the signed-in person to a feature, which decides.
package api

import (
	"io"
	"net/http"
	"net/netip"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzhttp"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/ogive/ogive/school"
)

const prefix = "/api/v1"

// Options set how the server behaves.
type Options struct {
	// Demo lists the accounts that sign in with one click. With any, the server
	// answers only requests that are addressed to this computer.
	Demo []DemoAccount
	// TrustedProxies are believed when they say whom they forward, and to which host.
	TrustedProxies []netip.Prefix
	// Metrics, if set, is where requests are counted.
	Metrics prometheus.Registerer
	// Stopping, once it is closed, makes the server report that it is not ready.
	Stopping <-chan struct{}
}

// server is what routes are written against.
type server struct {
	*school.School
	options Options
	api     huma.API
}

// features each add their routes.
var features = []func(*server){
	sessionRoutes,
	signOnRoutes,
	tokenRoutes,
	peopleRoutes,
	privacyRoutes,
	todoRoutes,
	bankRoutes,
	curriculumRoutes,
	itemRoutes,
	teamworkRoutes,
	interchangeRoutes,
	corpusRoutes,
	exerciseRoutes,
	suggesterRoutes,
	mediaRoutes,
	markingRoutes,
	repairRoutes,
	paperRoutes,
	settingsRoutes,
	testRoutes,
	rubricRoutes,
	classRoutes,
	assignmentRoutes,
	attemptRoutes,
	knowledgeRoutes,
	gradebookRoutes,
	sheetImportRoutes,
	gradingRoutes,
	jobRoutes,
	systemRoutes,
	calibrationRoutes,
}

// New returns the handler for everything that Ogive serves.
func New(s *school.School, options Options) http.Handler {
	e := echo.New()
	e.IPExtractor = clientAddress(options.TrustedProxies)
	e.Use(observe(options.Metrics), forwarded(options.TrustedProxies))
	e.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{LogErrorFunc: logPanic}), guard(options))
	e.HTTPErrorHandler = writeEchoError
	newAPI(e, s, options)
	serveHealth(e, s.DB, options)
	serveInterface(e)
	return gzhttp.GzipHandler(e)
}

// OpenAPI returns the description of the API.
func OpenAPI() *huma.OpenAPI { return newAPI(echo.New(), &school.School{}, Options{}).OpenAPI() }

func newAPI(e *echo.Echo, s *school.School, options Options) huma.API {
	config := huma.DefaultConfig("Ogive", "1")
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = prefix+"/openapi", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"cookie": {Type: "apiKey", In: "cookie", Name: signInCookie},
		"token":  {Type: "http", Scheme: "bearer"},
	}
	format := huma.Format{
		// Unlike encoding/json, this writes an empty list as [] and not as null.
		Marshal:   func(w io.Writer, v any) error { return json.MarshalWrite(w, v, jsontext.AllowInvalidUTF8(true)) },
		Unmarshal: huma.DefaultJSONFormat.Unmarshal,
	}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	srv := &server{School: s, options: options, api: humaecho.NewV4(e, config)}
	for _, addRoutes := range features {
		addRoutes(srv)
	}
	return srv.api
}
