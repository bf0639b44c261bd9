package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/domain/text"
)

func TestOnlyNumbersAreMarkedForTheReadersDecimalSign(t *testing.T) {
	message := text.Say("{{typed}} is above {{most}}, not {{whole}}", "typed", "8.5", "most", 7.5, "whole", 3.0)
	assert.Equal(t, []string{"most"}, message.Decimals)
	assert.Equal(t, "8.5 is above 7.5, not 3", message.String())
}
