package text

import (
	"fmt"
	"strings"
)

// Message is a sentence for a person. Its English template is also its key in
// the interface's catalogue, so the template must be a constant.
type Message struct {
	Template string            `json:"template" doc:"English text, with {{name}} for each parameter."`
	Params   map[string]string `json:"params,omitempty"`
}

// Say builds a message from a template and alternating names and values.
func Say(template string, namesAndValues ...any) Message {
	m := Message{Template: template}
	if len(namesAndValues) > 0 {
		m.Params = make(map[string]string, len(namesAndValues)/2)
	}
	for i := 0; i < len(namesAndValues); i += 2 {
		m.Params[fmt.Sprint(namesAndValues[i])] = fmt.Sprint(namesAndValues[i+1])
	}
	return m
}

// String returns the message in English.
func (m Message) String() string {
	pairs := make([]string, 0, 2*len(m.Params))
	for name, value := range m.Params {
		pairs = append(pairs, "{{"+name+"}}", value)
	}
	return strings.NewReplacer(pairs...).Replace(m.Template)
}
