package text

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Template is a constant English text for a person, with {{name}} for each
// parameter. It is its own key in the catalogues, which are checked against
// every constant of this type.
type Template string

// Message is a sentence for a person.
type Message struct {
	Template Template           `json:"template" doc:"English text, with {{name}} for each parameter."`
	Params   map[string]string  `json:"params,omitempty"`
	Parts    map[string]Message `json:"parts,omitempty" doc:"Parameters that are messages themselves."`
	Decimals []string           `json:"decimals,omitempty" doc:"The parameters that are numbers with a decimal point."`
}

// Speaker is a value that is put into a message as a message, and so is translated with it.
type Speaker interface{ Said() Message }

// Said makes a Message a Speaker.
func (m Message) Said() Message { return m }

// Said makes a Template a Speaker.
func (t Template) Said() Message { return Message{Template: t} }

// Say builds a message from a template and alternating names and values.
func Say(template Template, namesAndValues ...any) Message {
	return template.Said().With(namesAndValues...)
}

// List joins messages with semicolons.
func List(parts ...Message) Message {
	if len(parts) == 0 {
		return Say("–")
	} else if len(parts) == 1 {
		return parts[0]
	}
	return Say("{{first}}; {{rest}}", "first", parts[0], "rest", List(parts[1:]...))
}

// With returns the message with more parameters.
func (m Message) With(namesAndValues ...any) Message {
	m.Params, m.Parts = maps.Clone(m.Params), maps.Clone(m.Parts)
	for i := 0; i < len(namesAndValues); i += 2 {
		name, value := fmt.Sprint(namesAndValues[i]), namesAndValues[i+1]
		if speaker, ok := value.(Speaker); ok {
			m.Parts = put(m.Parts, name, speaker.Said())
		} else {
			m.Params = put(m.Params, name, fmt.Sprint(value))
		}
		if _, ok := value.(float64); ok && strings.Contains(m.Params[name], ".") {
			m.Decimals = append(slices.Clip(m.Decimals), name)
		}
	}
	return m
}

func put[V any](values map[string]V, name string, value V) map[string]V {
	if values == nil {
		return map[string]V{name: value}
	}
	values[name] = value
	return values
}

// String returns the message in English.
func (m Message) String() string {
	pairs := make([]string, 0, 2*(len(m.Params)+len(m.Parts)))
	for name, value := range m.Params {
		pairs = append(pairs, "{{"+name+"}}", value)
	}
	for name, part := range m.Parts {
		pairs = append(pairs, "{{"+name+"}}", part.String())
	}
	return strings.NewReplacer(pairs...).Replace(string(m.Template))
}
