// Package corpusfile reads texts and corpora of learners' errors: plain text,
// Word, brat, M2 and sheets, alone or in an archive. It touches no database.
package corpusfile

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"strings"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// Limits of one corpus.
const (
	MaxBytes     = sheet.MaxBytes
	MaxSentences = 500_000
	// MaxSentenceBytes is where a run of text without an end is cut.
	MaxSentenceBytes = 2000
)

// File is one that a person chose.
type File struct {
	Name string `json:"name" maxLength:"255"`
	Data []byte `json:"data"`
}

// Skip is something that was left out.
type Skip struct {
	Where  text.Message `json:"where"`
	Reason text.Message `json:"reason"`
}

// Contents is what some files hold.
type Contents struct {
	// Format is that of the annotations if there are any, and otherwise "text".
	Format            string
	Documents, Errors int
	Sentences         []Sentence
	Skipped           []Skip
}

func (c *Contents) skip(where, reason text.Message) {
	c.Skipped = append(c.Skipped, Skip{where, reason})
}

func (c *Contents) add(s Sentence) {
	if len(c.Sentences) <= MaxSentences {
		c.Sentences, c.Errors = append(c.Sentences, s), c.Errors+len(s.Edits)
	}
}

func atLine(file string, line int) text.Message {
	return text.Say("{{file}}, line {{line}}", "file", file, "line", line)
}

func inFile(file string) text.Message { return text.Say("{{file}}", "file", file) }

// Read reads files as one corpus. The content decides each one's format.
func Read(files ...File) (*Contents, error) {
	files, err := unpack(files)
	if err != nil {
		return nil, err
	}
	c := &Contents{Format: "text"}
	annotations, texts := map[string]File{}, map[string]bool{}
	for _, f := range files {
		if hasExtension(f.Name, ".ann") {
			annotations[stem(f.Name)] = f
		} else {
			texts[stem(f.Name)] = true
		}
	}
	for _, f := range files {
		ann, annotated := annotations[stem(f.Name)]
		switch {
		case hasExtension(f.Name, ".ann") && texts[stem(f.Name)]:
		case annotated && !hasExtension(f.Name, ".ann"):
			err = c.readBrat(f, ann)
		default:
			err = c.readAlone(f)
		}
		if refusal, ok := errors.AsType[*fault.Error](err); ok && len(files) > 1 {
			c.skip(inFile(f.Name), refusal.Message)
		} else if err != nil {
			return nil, err
		}
		err = nil
	}
	switch {
	case len(c.Sentences) > MaxSentences:
		return nil, fault.New(fault.CodeTooLarge, "A corpus holds at most {{limit}} sentences. Split this one.", "limit", MaxSentences)
	case len(c.Sentences) == 0 && len(c.Skipped) > 0:
		return nil, fault.Invalid("file", "{{place}}: {{reason}}", "place", c.Skipped[0].Where, "reason", c.Skipped[0].Reason)
	case len(c.Sentences) == 0:
		return nil, fault.Invalid("file", "No text was found.")
	}
	return c, nil
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }
func stem(name string) string                  { return strings.ToLower(strings.TrimSuffix(name, path.Ext(name))) }

func decode(data []byte) (string, error) {
	source, err := sheet.Text(data)
	if err != nil && !fault.Is(err, fault.CodeTooLarge) || strings.HasPrefix(source, "%PDF") || strings.HasPrefix(source, `{\rtf`) {
		return "", fault.Invalid("file", "This is not a text that Ogive reads. Save it as .txt or .docx.")
	}
	return strings.ToValidUTF8(source, "\ufffd"), err
}

func (c *Contents) readAlone(f File) error {
	if isWord(f.Data) {
		source, err := wordText(f.Data)
		c.addText(f.Name, source, nil)
		return err
	}
	source, err := decode(f.Data)
	start := source[:min(len(source), sampled)]
	switch {
	case m2Start.MatchString(start):
		c.readM2(f.Name, source)
	case bratSpan.MatchString(start), hasExtension(f.Name, ".ann"):
		return fault.Invalid("file", "These brat annotations need the .txt file of the same name. Choose both, or a zip of them.")
	case isErrorSheet(f.Data, start, err != nil):
		return c.readSheet(f)
	case err == nil:
		c.addText(f.Name, source, nil)
	}
	return err
}

// sampled is how much of a text decides its format.
const sampled = 64 << 10

// Annotated reports whether a file holds learners' errors.
func Annotated(data []byte) bool {
	if isArchive(data) {
		files, _ := unpack([]File{{Data: data}}) // A damaged archive holds nothing.
		for _, f := range files {
			if hasExtension(f.Name, ".ann") || !isArchive(f.Data) && Annotated(f.Data) {
				return true
			}
		}
		return false
	}
	source, err := decode(data)
	start := source[:min(len(source), sampled)]
	return m2Start.MatchString(start) || bratSpan.MatchString(start) || isErrorSheet(data, start, err != nil)
}

var (
	sentenceEnd = regexp.MustCompile(`\pL[.!?。؟।]["”’')]?(\s|\pZ|$)`)
	cellBorder  = regexp.MustCompile(`\S\t|[,;|][^\s\pZ\d"”’]|\D[,;|]\d|\d[,;]\d+[,;]`)
)

// Prose reports whether a file is running text, or an archive of it, rather than a table.
func Prose(data []byte) bool {
	if isWord(data) {
		return true
	}
	if isArchive(data) {
		files, _ := unpack([]File{{Data: data}})
		return len(files) > 0 && (hasExtension(files[0].Name, ".txt") || hasExtension(files[0].Name, ".docx"))
	}
	source, _ := decode(data)
	source = source[:min(len(source), sampled)]
	words := len(prose.Words(source))
	const wordsPerCell, wordsPerSentence = 15, 120
	ends := len(sentenceEnd.FindAllStringIndex(source, -1))
	return ends > 0 && words < wordsPerSentence*ends && words > wordsPerCell*len(cellBorder.FindAllStringIndex(source, -1))
}

// Text returns the running text of a .txt or .docx file, or of several, with its paragraphs.
func Text(files ...File) (string, error) {
	files, err := unpack(files)
	var parts []string
	for _, f := range files {
		read := decode
		if isWord(f.Data) {
			read = wordText
		}
		source, failure := read(f.Data)
		parts, err = append(parts, strings.TrimSpace(source)), cmp.Or(err, failure)
	}
	return strings.Join(parts, "\n\n"), err
}
