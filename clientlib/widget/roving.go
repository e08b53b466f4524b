package widget

import (
	"strings"
	"time"
	"unicode/utf8"

	ui "github.com/compositord/compositord/clientlib"
)

// roving moves a cursor among a widget's items by keyboard.
type roving struct {
	count  int
	at     func() int // -1 if on none
	moveTo func(index int)
	skip   func(index int) bool // may be nil
	wraps  bool
}

// step goes by some items, and on in that direction to one that is not skipped.
func (r roving) step(by int) {
	from := r.at()
	if from < 0 && by < 0 {
		from = r.count
	}
	if !r.wraps {
		r.seek(clamp(from+by, 0, r.count-1), by)
		return
	}
	r.seek(from+by, by)
}

func (r roving) first() { r.seek(0, 1) }
func (r roving) last()  { r.seek(r.count-1, -1) }

func (r roving) seek(index, direction int) {
	for range r.count {
		if r.wraps {
			index = (index + r.count) % r.count
		}
		if index < 0 || index >= r.count {
			return
		}
		if r.skip == nil || !r.skip(index) {
			r.moveTo(index)
			return
		}
		index += clamp(direction, -1, 1)
	}
}

// keys gives e two arrows, Home and End, with the modifiers that prefix names.
func (r roving) keys(e ui.Element, prefix string, along axis) ui.Element {
	return along.arrows(e, prefix, r.step).Shortcut(prefix+"home", r.first).Shortcut(prefix+"end", r.last)
}

// axis is the way in which a widget's items run.
type axis bool

const across, down axis = false, true

// arrows gives e the two keys that go back and forth.
func (a axis) arrows(e ui.Element, prefix string, step func(by int)) ui.Element {
	if a == across {
		return e.OnArrows(prefix, step)
	}
	return e.Shortcut(prefix+"up", func() { step(-1) }).Shortcut(prefix+"down", func() { step(1) })
}

// stop makes an item focusable, and the widget's one tab stop if it is the current one.
func stop(item ui.Element, current bool, ref *ui.Ref) ui.Element {
	if current {
		return item.Focusable().Ref(ref)
	}
	return item.Focusable().SkipTab()
}

// typeahead finds an item by the first letters of its name.
type typeahead struct {
	typed string
	last  time.Time
}

// typeaheadPause is the silence after which typing starts another search.
const typeaheadPause = time.Second

func (t *typeahead) searching() bool { return time.Since(t.last) < typeaheadPause }

// find moves to the next item that starts with what has been typed. One letter
// typed again and again goes through the items that start with it.
func (t *typeahead) find(text string, r roving, name func(index int) string) {
	if !t.searching() {
		t.typed = ""
	}
	if t.typed == "" && strings.TrimSpace(text) == "" {
		return
	}
	t.typed, t.last = t.typed+strings.ToLower(text), time.Now()
	prefix, from := t.typed, max(r.at(), 0)
	if _, size := utf8.DecodeRuneInString(prefix); strings.ReplaceAll(prefix, prefix[:size], "") == "" {
		prefix, from = prefix[:size], r.at()+1
	}
	for i := range r.count {
		index := (from + i) % r.count
		if (r.skip == nil || !r.skip(index)) && strings.HasPrefix(strings.ToLower(name(index)), prefix) {
			r.moveTo(index)
			return
		}
	}
}
