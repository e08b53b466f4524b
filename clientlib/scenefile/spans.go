package scenefile

import (
	"cmp"

	ui "github.com/compositord/compositord/clientlib"
)

var spans = define("spans", valueType[[]ui.Child]{spansSchema, (*reader).spans}, "In place of text: parts of one paragraph, each with its own style.")

var spansSchema = schema{"type": "array", "items": anyOf(textSchema, record(schema{"text": textSchema, "style": ref("properties")}, "text"))}

// span is a part of a paragraph, as it was written.
type span struct {
	text  *string
	style ui.Style
}

var spanType = recordOf("text", map[string]field[span]{
	"text":  fieldOf(pointerTo(textType), func(s *span) **string { return &s.text }),
	"style": fieldOf(valueType[ui.Style]{ref("properties"), (*reader).plainStyle}, func(s *span) *ui.Style { return &s.style }),
})

func (r *reader) spans() (spans []ui.Child, err error) {
	size := 0
	err = r.list(func() error {
		at := r.next()
		s, err := spanType.read(r)
		switch {
		case err != nil:
			return err
		case s.text == nil:
			return r.errorf(at, `a span needs a "text"`)
		}
		spans, size = append(spans, ui.Text(*s.text).Apply(s.style)), size+len(*s.text)
		return nil
	})
	return spans, cmp.Or(err, r.checkText(size))
}
