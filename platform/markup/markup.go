// Package markup cleans the HTML that teachers write or import.
package markup

import (
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
)

var blocks = []string{"p", "br", "hr", "ul", "ol", "li", "blockquote", "pre", "h3", "h4", "table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"}

var mathML = strings.Fields(`math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose mfenced
	msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr mtd semantics`)

var policy = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(blocks...)
	p.AllowElements("strong", "b", "em", "i", "u", "s", "sub", "sup", "code", "mark")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("dir").Matching(regexp.MustCompile(`^(ltr|rtl|auto)$`)).Globally()
	p.AllowAttrs("colspan", "rowspan").Matching(bluemonday.Integer).OnElements("th", "td")
	p.AllowAttrs("scope").Matching(regexp.MustCompile(`^(row|col)$`)).OnElements("th")
	// Only stored media, so that showing an item never contacts another site.
	p.AllowAttrs("src").Matching(regexp.MustCompile("^"+item.MediaAddress.String()+"$")).OnElements("img", "audio")
	p.AllowAttrs("alt").OnElements("img")
	p.AllowAttrs("width").Matching(bluemonday.Integer).OnElements("img")
	p.AllowNoAttrs().OnElements(mathML...)
	p.AllowAttrs("display", "displaystyle", "mathvariant", "linethickness", "stretchy", "fence", "accent", "notation", "open", "close", "columnalign").
		Matching(regexp.MustCompile(`^[^<>"]{0,40}$`)).OnElements(mathML...)
	p.SkipElementsContent("annotation", "annotation-xml")
	p.AllowRelativeURLs(true)
	p.AllowAttrs("href").Matching(regexp.MustCompile(`(?i)^(https?|mailto):`)).OnElements("a")
	p.AllowURLSchemes("http", "https", "mailto")
	p.RequireNoReferrerOnLinks(true)
	p.AddTargetBlankToFullyQualifiedLinks(true)
	return p
}()

// sourceless matches a picture whose address was refused. Cleaned attribute values hold no quotes or brackets.
var sourceless = regexp.MustCompile(`<img(?: (?:alt|width|dir)="[^"]*")* ?/?>`)

// Clean keeps the formatting that is safe to show, and returns "" for HTML
// that shows nothing. TeX between \( and \) is ordinary text to it.
func Clean(untrusted string) string {
	if !strings.ContainsAny(untrusted, "<>&'\"\r\x00") {
		if text.Tidy(untrusted) == "" {
			return ""
		}
		return strings.TrimSpace(untrusted)
	}
	clean := strings.TrimSpace(sourceless.ReplaceAllString(policy.Sanitize(untrusted), ""))
	if Plain(clean) == "" && !item.MediaAddress.MatchString(clean) {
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

// Plain returns the words of clean HTML on one line, for lists and search. A
// picture is its description, in brackets.
func Plain(clean string) string {
	if !strings.ContainsAny(clean, "<&") {
		return text.Tidy(clean)
	}
	var words strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(clean))
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return text.Tidy(words.String())
		case html.TextToken:
			words.Write(tokens.Text())
		default:
			name, more := tokens.TagName()
			if breaksLine[string(name)] {
				words.WriteByte(' ')
			}
			for more && string(name) == "img" {
				var key, value []byte
				if key, value, more = tokens.TagAttr(); string(key) == "alt" && len(value) > 0 {
					words.WriteString(" [" + string(value) + "] ")
				}
			}
		}
	}
}
