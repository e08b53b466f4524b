package clientlib

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/compositord/compositord/ipc"
)

const (
	// checkVariable makes an app call CheckViews by itself, when it is set and not empty.
	checkVariable = "COMPOSITORD_CHECK_NOTIFY"
	checkInterval = 500 * time.Millisecond
)

// CheckViews looks for missed notifies. It renders each view that has not been
// notified, and compares the result with the view's snapshot. The error names those
// that differ, each once, and wraps [ErrMissedNotify]. Nothing is sent or counted.
//
// It must be called on the UI goroutine, outside any Render. Package uitest does so
// after each action, and any app twice a second with COMPOSITORD_CHECK_NOTIFY=1.
func (a *App) CheckViews() error {
	a.mu.Lock()
	surfaces := maps.Clone(a.surfaces)
	a.mu.Unlock()
	defer func(before bool) { a.meter.paused = before }(a.meter.paused)
	a.meter.paused = true
	var missed []error
	for _, id := range slices.Sorted(maps.Keys(surfaces)) {
		missed = append(missed, surfaces[id].tree.check()...)
	}
	return errors.Join(missed...)
}

func (a *App) checkIfAsked() {
	if os.Getenv(checkVariable) == "" {
		return
	}
	var check func()
	check = func() {
		if err := a.CheckViews(); err != nil {
			a.report(err)
		}
		time.AfterFunc(checkInterval, func() { a.Update(check) })
	}
	a.Update(check)
}

// suspect is a view to be checked. Those within it follow it in the list, up to end.
type suspect struct {
	*mount
	end int
}

// suspects lists the clean views below n. What a notified view holds may depend on its next render.
func suspects(list []suspect, n *node) []suspect {
	at := len(list)
	if n.mount != nil {
		if n.mount.base.notified.Load() {
			return list
		}
		list = append(list, suspect{mount: n.mount})
	}
	for _, child := range n.children {
		list = suspects(list, child)
	}
	if n.mount != nil {
		list[at].end = len(list)
	}
	return list
}

func (t *tree) check() (missed []error) {
	views := suspects(nil, &t.top)
	for i := 0; i < len(views); i++ {
		m := views[i].mount
		if m.excused {
			i = views[i].end - 1
			continue
		}
		// The check may have made a parent pass its state down again, which must render nothing.
		passedDown := m.base.notified.Swap(false)
		change := m.change()
		if change == "" {
			continue
		}
		if m.excused, i = true, views[i].end-1; passedDown {
			m.base.Notify()
		}
		if len(missed) < maxFaults {
			missed = append(missed, fmt.Errorf("%s: %w: %s", m.path(), ErrMissedNotify, change))
		}
	}
	return missed
}

// change describes the first way in which a render differs from m's snapshot, if any.
func (m *mount) change() (change string) {
	defer func() {
		if value := recover(); value != nil {
			change = fmt.Sprintf("rendering it again panics: %v", value)
		}
	}()
	e := nothing
	view, _ := expand(m.view.Render(), &e)
	return m.children[0].changeTo(view, &e)
}

func (n *node) changeTo(view View, e *Element) string {
	switch {
	case view != nil && n.mount != nil && n.mount.base == view.base():
		return ""
	case view != nil:
		return fmt.Sprintf("%s is now another view, %s", n.summary(), viewName(view))
	case n.mount != nil || n.form.kind() != e.body.form.kind():
		return fmt.Sprintf("%s is now %s", n.summary(), e.body.form.withArticle())
	case n.rule.resolve().identity != e.rule.resolve().identity:
		return fmt.Sprintf("the style of %s has changed", n.summary())
	}
	if what := n.detail.get().changeTo(e.detail.get()); what != "" {
		return fmt.Sprintf("the %s of %s has changed", what, n.summary())
	}
	var same bool
	switch n.form.kind() {
	case ipc.KindText:
		return n.textChange(e.body)
	case ipc.KindImage:
		same = n.detail.graphic.picture == e.detail.graphic.picture
	case ipc.KindPath:
		same = n.content.showsPath(e.detail.graphic)
	case ipc.KindEditor:
		same = n.editor().value == e.body.text() || e.detail.does().unbound
	case ipc.KindList:
		return n.list().changeTo(&e.detail.does().rows)
	default:
		return n.childrenChange(n.childrenOf(e, nil))
	}
	if !same {
		return fmt.Sprintf("the content of %s has changed", n.summary())
	}
	return ""
}

func (n *node) childrenChange(children []Child) string {
	count := 0
	for _, child := range children {
		var e Element
		view, ok := expand(child, &e)
		if !ok {
			continue
		}
		if count++; count <= len(n.children) {
			if change := n.children[count-1].changeTo(view, &e); change != "" {
				return change
			}
		}
	}
	if count != len(n.children) {
		return fmt.Sprintf("%s had %d children, and now has %d", n.summary(), len(n.children), count)
	}
	return ""
}

func (n *node) textChange(b body) string {
	var spans []span
	if n.content != nil {
		spans = n.content.spans
	}
	var text []byte
	restyled := false
	if b.form == formText {
		text = append(text, b.text()...)
	} else {
		for _, child := range b.children() {
			var part Element
			if view, ok := expand(child, &part); !ok || view != nil || part.body.form != formText {
				continue
			}
			text = append(text, part.body.text()...)
			if style := part.rule.resolve().identity; style != unstyled.identity && part.body.length > 0 {
				end := uint32(len(text))
				restyled = restyled || len(spans) == 0 || spans[0].start != end-part.body.length || spans[0].end != end || spans[0].style.key != style
				spans = spans[min(len(spans), 1):]
			}
		}
	}
	switch {
	case n.text != string(text):
		return fmt.Sprintf("%s is now %.60q", n.summary(), text)
	case restyled || len(spans) > 0:
		return fmt.Sprintf("the spans of %s have changed", n.summary())
	}
	return ""
}

// changeTo names what differs, apart from the functions that handlers call.
func (d *detail) changeTo(next *detail) string {
	was, now := d.does(), next.does()
	chords, _ := d.listeners.chords(nil)
	nextChords, _ := next.listeners.chords(nil)
	switch {
	case d.key != next.key:
		return "key"
	case d.name != next.name:
		return "name"
	case orNone(d.semantics) != orNone(next.semantics):
		return "role, label or state"
	case d.listeners.mask() != next.listeners.mask() || !slices.Equal(chords, nextChords):
		return "set of handlers"
	case was.traits != now.traits || was.popup != now.popup || was.editor != now.editor || !reflect.DeepEqual(was.slot, now.slot):
		return "behaviour"
	}
	return ""
}

func (l *list) changeTo(next *rowSource) string {
	if was := l.source; was.count != next.count {
		return fmt.Sprintf("%s had %d rows, and now has %d", l.node.summary(), was.count, next.count)
	} else if was.rowHeight() != next.rowHeight() || was.fixed != next.fixed {
		return fmt.Sprintf("the row height of %s has changed", l.node.summary())
	}
	for _, r := range l.rows {
		if key := next.keyOf(r.index); key != r.key {
			return fmt.Sprintf("row %d of %s had the key %#v, and now has %#v", r.index, l.node.summary(), r.key, key)
		}
	}
	return ""
}

// summary names n within its view.
func (n *node) summary() string {
	switch {
	case n.mount != nil:
		return viewName(n.mount.view)
	case n.form.kind() == ipc.KindText:
		return fmt.Sprintf("the text %.60q", n.text)
	case n.label() != "":
		return n.label()
	}
	return n.form.withArticle()
}

func (f form) withArticle() string {
	if f == formImage || f == formEditor {
		return "an " + forms[f].name
	}
	return "a " + forms[f].name
}
