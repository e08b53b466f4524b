package scene

import (
	"image"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/scene/access"
)

// Entry is an editor in which an input method may compose. The zero value is none.
type Entry struct {
	ID access.ID
	// Caret is in the screen's pixels, as of the last update. It is empty while out of sight.
	Caret     image.Rectangle
	Composing bool
}

// Entry returns the focused editor, unless that is secret or read-only.
func (s *Scene) Entry() Entry {
	n, field := s.focusedField()
	if field == nil || field.Config().Secret || field.Config().ReadOnly {
		return Entry{}
	}
	entry := Entry{ID: s.accessID(n), Composing: field.Composing()}
	if v := s.nodes[n].view; v != nil {
		if r, ok := s.caretIn(v); ok {
			entry.Caret = v.inner().Bounds(r).Add(s.origin)
		}
	}
	return entry
}

// KeysArePrivate reports whether the focus is in a secret field, or in a guest, which decides for itself.
func (s *Scene) KeysArePrivate() bool {
	n, field := s.focusedField()
	return field != nil && field.Config().Secret || s.portOf(n) != nil
}

// Confirm keeps any composing text as it stands, and reports whether there was any.
func (s *Scene) Confirm(now time.Time) bool {
	n, field := s.focusedField()
	if field == nil || !field.Composing() {
		return false
	}
	s.now = now
	field.Confirm()
	s.edited(n)
	return true
}

// stroke takes a key that no input method wants. It acts on any composing text as if that were finished.
func (s *Scene) stroke(stroke input.Keystroke) (stale bool, err error) {
	for _, event := range stroke.Meaning() {
		confirmed := s.Confirm(s.now)
		changed, err := s.Handle(event, s.now)
		if stale = stale || confirmed || changed; err != nil {
			return false, err
		}
	}
	return stale, nil
}
