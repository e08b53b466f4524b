package scenefile

import (
	"errors"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc/property"
)

// sheet is a style, which many nodes may share.
type sheet struct {
	changes []property.Declaration // immutable
	// style is made of them on the UI goroutine, and only if a frame needs it.
	style *ui.Style
}

func (s *sheet) applyTo(e ui.Element) ui.Element {
	if s == nil {
		return e
	}
	if s.style == nil {
		s.style = new(ui.Style{}.Declare(s.changes...))
	}
	return e.Apply(*s.style)
}

// over returns base with s merged into it. A nil s resets everything.
func (s *sheet) over(base *sheet) *sheet {
	if s == nil || base == nil {
		return s
	}
	merged := make([]property.Declaration, 0, len(base.changes)+len(s.changes))
	for _, old := range base.changes {
		if !slices.ContainsFunc(s.changes, func(d property.Declaration) bool { return d.Property == old.Property }) {
			merged = append(merged, old)
		}
	}
	return &sheet{changes: append(merged, s.changes...)}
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
	groups, c := make([][]property.Declaration, 0, 8), &r.styleCursor
	c.start(r.document, at, at+len(json))
	err = c.object("an object of CSS properties", func(name []byte) error {
		group, err := c.declarations(string(name))
		groups = append(groups, group)
		return err
	})
	if err != nil {
		return nil, err
	}
	// The keys of JSON have no order that serializers keep, so where two overlap
	// it is the narrower that wins, not the later.
	slices.SortStableFunc(groups, func(a, b []property.Declaration) int { return len(b) - len(a) })
	s := &sheet{changes: slices.Concat(groups...)}
	if len(json) <= maxRememberedSheet {
		remember(r.sheets, string(json), s)
	}
	return s, nil
}

// declarations reads the value of a property or a shorthand.
func (c *cursor) declarations(name string) ([]property.Declaration, error) {
	longhands, err := property.Longhands(name)
	if err != nil {
		return nil, err
	}
	if null, err := c.null(); null {
		resets := make([]property.Declaration, len(longhands))
		for i, id := range longhands {
			resets[i].Property = id
		}
		return resets, err
	}
	return parseText(c, func(value string) ([]property.Declaration, error) {
		declarations, err := property.Parse(name, value)
		return declarations, errors.Unwrap(err) // the path names the property
	})
}

func isProperty(name string) bool {
	_, err := property.Longhands(name)
	return err == nil
}
