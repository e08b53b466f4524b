package scenefile

import (
	"errors"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
)

var spans = define("spans", valueType[[]ui.Child]{spansSchema, (*reader).spans}, "In place of text: parts of one paragraph, each with its own style.")

var spansSchema = schema{"type": "array", "items": anyOf(textSchema, record(schema{"text": textSchema, "style": ref("properties")}, "text"))}

func (r *reader) spans() (spans []ui.Child, err error) {
	size := 0
	err = r.array("an array of spans", func() error {
		text, style, err := r.span()
		spans, size = append(spans, ui.Text(text).Apply(style)), size+len(text)
		return err
	})
	if err == nil {
		err = r.checkText(size)
	}
	return spans, err
}

// span reads a text, or an object with a text and a style.
func (r *reader) span() (text string, style ui.Style, err error) {
	if r.json.PeekKind() != '{' {
		text, err = r.text()
		return text, style, err
	}
	at, hasText := r.next(), false
	err = r.object("a span", func(name []byte) (err error) {
		switch string(name) {
		case "text":
			text, err = r.text()
			hasText = true
		case "style":
			style, err = r.plainStyle()
		default:
			err = suggest.Unknown("key", string(name), []string{"text", "style"})
		}
		return err
	})
	if err == nil && !hasText {
		err = r.errorAt(at, errors.New(`a span needs a "text"`))
	}
	return text, style, err
}
