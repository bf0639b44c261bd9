package tree

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// Branch is a node to be added, with the nodes under it.
type Branch struct {
	Name string
	// Weight is 0 when none was given.
	Weight   float64
	Note     string
	Children []*Branch
}

var (
	lineBreak = regexp.MustCompile(`\r\n|[\r\n\x{2028}]`)
	// A word processor pastes no indentation, so a line's marker gives its depth.
	// Word's second bullet arrives as the letter o.
	markers = []struct {
		pattern *regexp.Regexp
		depth   int
	}{
		{regexp.MustCompile(`^(?:[▪■§\x{f0a7}]\s*|[ivx]+[.)]\s+)`), 2},
		{regexp.MustCompile(`^(?:[◦○]\s*|o\t|[a-z][.)]\s+)`), 1},
		{regexp.MustCompile(`^(?:[-*+–—]\s+|[•●‣·\x{f0b7}]\s*)`), 0},
	}
	numbering = regexp.MustCompile(`^(\d+(?:\.\d+)+\.?|\d+[.)])\s+`)
	heading   = regexp.MustCompile(`^(#+)\s+`)
	// A weight follows the name in brackets, or after a tab as from a spreadsheet.
	weighted = regexp.MustCompile(`^(.*\S)\s*(?:[(\[]\s*(\d+(?:[.,]\d+)?)\s*%?\s*[)\]]|\t(\d+(?:[.,]\d+)?)\s*%?)$`)
)

// rank orders lines by depth: headings first, then indentation, then numbering.
type rank struct{ heading, indent, numbering int }

func (r rank) below(other rank) bool {
	if r.heading != other.heading {
		return r.heading > other.heading
	}
	if r.indent != other.indent {
		return r.indent > other.indent
	}
	return r.numbering > other.numbering
}

// ParseOutline reads one node a line, nested by indentation, by numbers such
// as 1.2, or by Markdown headings. The outermost lines become children of a
// node at the parent level.
func ParseOutline(outline string, parent Level) ([]*Branch, error) {
	type open struct {
		branch *Branch
		rank   rank
		level  Level
	}
	root := &Branch{}
	stack := []open{{root, rank{heading: -1}, parent}}
	for i, line := range lineBreak.Split(strings.TrimPrefix(outline, "\ufeff"), -1) {
		if text.Tidy(line) == "" {
			continue
		}
		branch, lineRank, err := parseLine(line)
		if err != nil {
			return nil, fault.Invalid("outline", "Line {{line}}: {{reason}}", "line", i+1, "reason", err)
		}
		for !lineRank.below(stack[len(stack)-1].rank) {
			stack = stack[:len(stack)-1]
		}
		top := stack[len(stack)-1]
		level, ok := top.level.Below()
		if !ok {
			return nil, fault.Invalid("outline", "Line {{line}}: “{{name}}” is under a concept. The levels are unit, topic and concept.",
				"line", i+1, "name", branch.Name)
		}
		top.branch.Children = append(top.branch.Children, branch)
		stack = append(stack, open{branch, lineRank, level})
	}
	if len(root.Children) == 0 {
		return nil, fault.Invalid("outline", "Enter at least one line.")
	}
	return root.Children, nil
}

func parseLine(line string) (*Branch, rank, error) {
	const tabWidth, belowHeadings = 4, 100
	r := rank{heading: belowHeadings}
	rest := strings.TrimLeftFunc(line, unicode.IsSpace)
	for _, space := range line[:len(line)-len(rest)] {
		if r.indent++; space == '\t' {
			r.indent += tabWidth - 1
		}
	}
	rest = strings.TrimSpace(rest)
	if m := heading.FindStringSubmatch(rest); m != nil {
		r.heading, rest = len(m[1]), rest[len(m[0]):]
	}
	if m := numbering.FindStringSubmatch(rest); m != nil {
		r.numbering, rest = strings.Count(strings.TrimRight(m[1], "."), "."), rest[len(m[0]):]
	}
	for _, marker := range markers {
		if found := marker.pattern.FindString(rest); found != "" {
			if rest = rest[len(found):]; r.indent == 0 {
				r.numbering = marker.depth
			}
			break
		}
	}
	branch := &Branch{}
	if m := weighted.FindStringSubmatch(rest); m != nil {
		// A number too large for a weight, such as a year, is part of the name.
		if weight, err := strconv.ParseFloat(strings.Replace(m[2]+m[3], ",", ".", 1), 64); err == nil && weight <= MaxWeight {
			if err := CheckWeight(weight); err != nil {
				return nil, r, err
			}
			rest, branch.Weight = m[1], weight
		}
	}
	var err error
	branch.Name, err = fault.Name("outline", rest)
	return branch, r, err
}
