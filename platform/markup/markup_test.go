package markup

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCleanKeepsFormattingAndNothingThatRunsOrFetches(t *testing.T) {
	for dirty, want := range map[string]string{
		`<p dir="rtl" style="x" onclick="x()">H<sub>2</sub>O</p>`: `<p dir="rtl">H<sub>2</sub>O</p>`,
		`<a href="javascript:x()">link</a>`:                       `link`,
		`a<img src="https://elsewhere.example/x.png">`:            `a`,
		`\(a &lt; b\)<script>x()</script>`:                        `\(a &lt; b\)`,
		`<p>&nbsp;<br></p>`:                                       ``,
	} {
		assert.Equal(t, want, Clean(dirty))
	}
}

func TestPlainSeparatesBlocksButNotWords(t *testing.T) {
	assert.Equal(t, "unhappy & sad one two", Plain("<p><b>un</b>happy &amp; sad</p><ul><li>one</li><li>two</li></ul>"))
}
