package scenefile

import (
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// sheet is a style, which many nodes may share.
type sheet struct {
	// These are immutable.
	changes []property.Declaration
	cleared style.State // the states that were written as null

	// style is made of them and of keyframes, on the UI goroutine, and only if a frame needs it.
	style     ui.Style
	keyframes *keyframes
}

func (s *sheet) applyTo(e ui.Element, known *keyframes) ui.Element {
	if s == nil {
		return e
	}
	if s.keyframes != known {
		s.style, s.keyframes = ui.Style{}, known
		changes := s.changes
		for i, d := range s.changes {
			if d.Property == property.Animation {
				changes = slices.Clone(changes)
				changes[i].Value = d.Value.RenameKeyframes(func(name string) string {
					s.style = s.style.Keyframes(known.byName[name])
					return known.byName[name].Name()
				})
			}
		}
		s.style = s.style.Declare(changes...)
	}
	return e.Apply(s.style)
}

func (s *sheet) sets(id property.ID) bool {
	return s != nil && slices.ContainsFunc(s.changes, func(d property.Declaration) bool { return d.Property == id && d.Value != property.Value{} })
}

// over returns base with s merged into it. A nil s resets everything.
func (s *sheet) over(base *sheet) *sheet {
	if s == nil || base == nil {
		return s
	}
	merged := make([]property.Declaration, 0, len(base.changes)+len(s.changes))
	for _, old := range base.changes {
		replaces := func(d property.Declaration) bool { return d.Property == old.Property && d.State == old.State }
		if old.State&s.cleared == 0 && !slices.ContainsFunc(s.changes, replaces) {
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
	s, c := new(sheet), &r.styleCursor
	c.start(r.document, at, at+len(json))
	if s.changes, err = c.properties(s); err != nil {
		return nil, err
	}
	if len(json) <= maxRememberedSheet {
		remember(r.sheets, string(json), s)
	}
	return s, nil
}

// plainStyle reads a style that has no states.
func (r *reader) plainStyle() (ui.Style, error) {
	changes, err := r.properties(nil)
	return ui.Style{}.Declare(changes...), err
}
