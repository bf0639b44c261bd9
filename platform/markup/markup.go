// Package markup cleans the HTML that teachers write or import.
package markup

import (
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"

	"github.com/ogive/ogive/domain/text"
)

var blocks = []string{"p", "br", "hr", "ul", "ol", "li", "blockquote", "pre", "h3", "h4"}

var policy = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(blocks...)
	p.AllowElements("strong", "b", "em", "i", "u", "s", "sub", "sup", "code", "mark")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("dir").Matching(regexp.MustCompile(`^(ltr|rtl|auto)$`)).Globally()
	p.AllowAttrs("href").OnElements("a")
	p.AllowURLSchemes("http", "https", "mailto")
	p.RequireNoReferrerOnLinks(true)
	p.AddTargetBlankToFullyQualifiedLinks(true)
	return p
}()

// Clean keeps the formatting that is safe to show, and returns "" for HTML
// that shows nothing. TeX between \( and \) is ordinary text to it.
func Clean(untrusted string) string {
	clean := strings.TrimSpace(policy.Sanitize(untrusted))
	if Plain(clean) == "" {
		return ""
	}
	return clean
}

var breaksLine = func() map[string]bool {
	set := map[string]bool{}
	for _, name := range blocks {
		set[name] = true
	}
	return set
}()

// Plain returns the words of clean HTML on one line, for lists and search.
func Plain(clean string) string {
	var words strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(clean))
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return text.Tidy(words.String())
		case html.TextToken:
			words.Write(tokens.Text())
		default:
			if name, _ := tokens.TagName(); breaksLine[string(name)] {
				words.WriteByte(' ')
			}
		}
	}
}
