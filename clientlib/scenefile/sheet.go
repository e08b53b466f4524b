package scenefile

import (
	"errors"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc/property"
)

// sheet is a style as a document wrote it.
type sheet struct {
	changes []property.Declaration
	style   ui.Style // the changes, applied to nothing
}

// maxRememberedSheet is the length of JSON above which a style is unlikely to recur.
const maxRememberedSheet = 1024

// sheet reads a style. Ten thousand rows that write the same one parse it once.
func (r *reader) sheet() (*sheet, error) {
	at := r.next()
	json, err := r.json.ReadValue()
	if err != nil {
		return nil, r.malformed(err)
	}
	if known := r.sheets[string(json)]; known != nil {
		return known, nil
	}
	s, c := new(sheet), &r.styleCursor
	c.start(r.document, at, at+len(json))
	err = c.object("an object of CSS properties", func(name []byte) error { return s.declare(c, string(name)) })
	if err != nil {
		return nil, err
	}
	if s.style = s.style.Declare(s.changes...); len(json) <= maxRememberedSheet {
		remember(r.sheets, string(json), s)
	}
	return s, nil
}

func (s *sheet) declare(c *cursor, name string) error {
	longhands, err := property.Longhands(name)
	if err != nil {
		return err
	}
	if null, err := c.null(); null {
		for _, id := range longhands {
			s.changes = append(s.changes, property.Declaration{Property: id})
		}
		return err
	}
	declarations, err := parseText(c, func(value string) ([]property.Declaration, error) {
		declarations, err := property.Parse(name, value)
		return declarations, errors.Unwrap(err) // the path names the property
	})
	s.changes = append(s.changes, declarations...)
	return err
}

// over returns base with the sheet merged into it.
func (s *sheet) over(base *ui.Style) *ui.Style {
	switch {
	case s == nil:
		return nil
	case base == nil:
		return &s.style
	}
	return new(base.Declare(s.changes...))
}

func isProperty(name string) bool {
	_, err := property.Longhands(name)
	return err == nil
}
