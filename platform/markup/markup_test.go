package markup

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCleanKeepsFormattingAndNothingThatRunsOrFetches(t *testing.T) {
	stored := "/api/v1/media/" + strings.Repeat("a", 64)
	for dirty, want := range map[string]string{
		`<p dir="rtl" style="x" onclick="x()">H<sub>2</sub>O</p>`:                                            `<p dir="rtl">H<sub>2</sub>O</p>`,
		`<a href="javascript:x()">link</a>`:                                                                  `link`,
		`a<img src="https://elsewhere.example/x.png">`:                                                       `a`,
		`\(a &lt; b\)<script>x()</script>`:                                                                   `\(a &lt; b\)`,
		`a<img alt="x src=y" src="//elsewhere.example/x">`:                                                   `a`,
		`<img src="` + stored + `" alt="" onerror="x()">`:                                                    `<img src="` + stored + `" alt="">`,
		`<math><mfrac><mn>1</mn><mi href="javascript:x()">n</mi></mfrac><annotation>1/n</annotation></math>`: `<math><mfrac><mn>1</mn><mi>n</mi></mfrac></math>`,
		`<table><tr><td colspan="2" background="x">a</td></tr></table>`:                                      `<table><tr><td colspan="2">a</td></tr></table>`,
		`<p>&nbsp;<br></p>`: ``,
	} {
		assert.Equal(t, want, Clean(dirty))
	}
}

func TestPlainSeparatesBlocksButNotWords(t *testing.T) {
	assert.Equal(t, "unhappy & sad one two", Plain("<p><b>un</b>happy &amp; sad</p><ul><li>one</li><li>two</li></ul>"))
}
