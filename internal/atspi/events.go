package atspi

import (
	"slices"
	"unicode/utf8"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
	"github.com/compositord/compositord/scene/access"
)

// events gathers signals, to be sent once no window is locked.
type events struct {
	app   *application
	queue []signal
	// These are of the window whose changes are being told.
	window *engine.Accessible
	tree   *scene.Access
}

type signal struct {
	path dbus.ObjectPath
	name string
	body []any
}

func (e *events) add(path dbus.ObjectPath, event, detail string, first, second int32, data any) {
	body := []any{detail, first, second, dbus.MakeVariant(data), map[string]dbus.Variant(nil)}
	e.queue = append(e.queue, signal{path, prefix + "Event." + event, body})
}

// tell adds an event of an object of the window.
func (e *events) tell(id access.ID, event, detail string, first, second int32, data any) {
	e.add(pathOf(e.window, id), event, detail, first, second, data)
}

// noData is what an event carries that has nothing more to say.
const noData = int32(0)

// forget tells readers to drop what they hold of an object.
func (e *events) forget(gone reference) {
	e.queue = append(e.queue, signal{cachePath, prefix + "Cache.RemoveAccessible", []any{gone}})
}

// windows tells of those that have closed and opened.
func (e *events) windows(before, now []*engine.Accessible) {
	for i, w := range slices.Backward(before) {
		if frame := e.app.refer(w, access.Window); !slices.Contains(now, w) {
			e.add(frame.Path, "Window.Destroy", "", 0, 0, "")
			e.add(rootPath, "Object.ChildrenChanged", "remove", int32(i), 0, frame)
			e.forget(frame)
		}
	}
	for i, w := range now {
		if !slices.Contains(before, w) {
			e.add(rootPath, "Object.ChildrenChanged", "add", int32(i), 0, e.app.refer(w, access.Window))
		}
	}
}

// changes tells what has happened in a window.
func (e *events) changes(w *engine.Accessible, tree *scene.Access, opened bool) {
	e.window, e.tree = w, tree
	changes := tree.TakeChanges()
	if opened {
		now := tree.Object(access.Window)
		before := *now
		before.Flags &^= access.Active
		e.tell(access.Window, "Window.Create", "", 0, 0, nameOf(now))
		changes = append(slices.DeleteFunc(changes, func(c access.Change) bool { return c.Before.ID == access.Window }), access.Change{Before: &before, After: now})
	}
	// A reader follows the focus only within the active window, and takes the last that it hears of.
	arrived := false
	for _, c := range changes {
		if c.After == nil {
			e.forget(e.app.refer(w, c.Before.ID))
			continue
		}
		arrived = arrived || c.After.Flags&^c.Before.Flags&(access.Focused|access.Active) != 0
		e.children(c.Before, c.After)
		e.text(c.Before, c.After)
		e.properties(c.Before, c.After)
		e.states(c.Before, c.After)
	}
	if focus := tree.Focus(); arrived && focus != nil && focus.Is(access.Focused) {
		e.tell(focus.ID, "Object.StateChanged", "focused", 1, 0, noData)
		e.tell(focus.ID, "Focus.Focus", "", 0, 0, noData)
	}
}

// mostChildren bounds the children of one object that are told of as added, and as
// removed, at once. Readers take more as a sign to look again, and hold no list of them.
const mostChildren = 64

func (e *events) children(before, now *access.Object) {
	if now.Kind == ipc.KindList && now.Count != before.Count {
		e.tell(now.ID, "Object.ModelChanged", "", 0, 0, noData)
	}
	if len(before.Children) == len(now.Children) && (len(now.Children) == 0 || &before.Children[0] == &now.Children[0]) {
		return
	}
	removed, added := missing(before.Children, now.Children), missing(now.Children, before.Children)
	for _, i := range slices.Backward(removed) {
		e.tell(now.ID, "Object.ChildrenChanged", "remove", saturate(before.First+uint64(i)), 0, e.app.refer(e.window, before.Children[i]))
	}
	for _, i := range added {
		if child := e.tree.Object(now.Children[i]); child != nil {
			e.tell(now.ID, "Object.ChildrenChanged", "add", saturate(now.First+uint64(i)), 0, e.app.refer(e.window, child.ID))
		}
	}
	if len(removed)+len(added) == 0 && !slices.Equal(before.Children, now.Children) {
		e.tell(now.ID, "Object.VisibleDataChanged", "", 0, 0, noData)
	}
}

// missing returns the indices of the first few of some objects that others lack.
func missing(some, others []access.ID) (indices []int) {
	present := make(map[access.ID]struct{}, len(others))
	for _, id := range others {
		present[id] = struct{}{}
	}
	for i, id := range some {
		if _, ok := present[id]; !ok && len(indices) < mostChildren {
			indices = append(indices, i)
		}
	}
	return indices
}

func (e *events) text(before, now *access.Object) {
	if before.Text != now.Text {
		start, removed, inserted := difference(before.Text, now.Text, now.Caret)
		for _, part := range [...]struct{ detail, text string }{{"delete", removed}, {"insert", inserted}} {
			if part.text != "" {
				e.tell(now.ID, "Object.TextChanged", part.detail, characters(now.Text, start), characters(part.text, len(part.text)), valid(part.text))
			}
		}
	}
	if before.Caret == now.Caret && before.Anchor == now.Anchor {
		return
	}
	if now.Kind == ipc.KindEditor && before.Caret != now.Caret {
		e.tell(now.ID, "Object.TextCaretMoved", "", characters(now.Text, now.Caret), 0, noData)
	}
	if before.Anchor != before.Caret || now.Anchor != now.Caret {
		e.tell(now.ID, "Object.TextSelectionChanged", "", 0, 0, noData)
	}
}

// difference returns one replacement that turns a text into another. Of those
// that would, as when a letter is doubled, it prefers one that ends at the caret.
func difference(before, now string, caret int) (start int, removed, inserted string) {
	tail := 0
	for most := min(len(before), len(now)-caret); tail < most && before[len(before)-1-tail] == now[len(now)-1-tail]; {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(now[len(now)-tail]) {
		tail--
	}
	before, now = before[:len(before)-tail], now[:len(now)-tail]
	for start < min(len(before), len(now)) && before[start] == now[start] {
		start++
	}
	for start > 0 && start < len(now) && !utf8.RuneStart(now[start]) {
		start--
	}
	return start, before[start:], now[start:]
}

func (e *events) properties(before, now *access.Object) {
	changed := func(property string, to any) {
		e.tell(now.ID, "Object.PropertyChange", "accessible-"+property, 0, 0, to)
	}
	name := nameOf(now)
	renamed := name != nameOf(before)
	if renamed {
		changed("name", name)
	}
	if now.Description != before.Description {
		changed("description", valid(now.Description))
	}
	if role := roleOf(now); role != roleOf(before) {
		changed("role", role.number)
	}
	if now.Parent != before.Parent {
		changed("parent", e.app.refer(e.window, now.Parent))
	}
	if now.Range != before.Range {
		changed("value", now.Range.Value)
	}
	if live := liveness[now.Role]; live != notLive && name != "" && now.Role != ipc.RoleLog && now.Is(access.Showing) && (renamed || !before.Is(access.Showing)) {
		e.tell(now.ID, "Object.Announcement", "", live, 0, name)
	}
}

func (e *events) states(before, now *access.Object) {
	if active, was := now.Is(access.Active), before.Is(access.Active); active && !was {
		e.tell(now.ID, "Window.Activate", "", 0, 0, nameOf(now))
	} else if was && !active {
		e.tell(now.ID, "Window.Deactivate", "", 0, 0, nameOf(now))
	}
	for _, s := range states {
		switch holds := s.holds(now); {
		case holds == s.holds(before):
		case !holds:
			e.tell(now.ID, "Object.StateChanged", s.name, 0, 0, noData)
		case s.name != "focused": // which comes after all else
			e.tell(now.ID, "Object.StateChanged", s.name, 1, 0, noData)
		}
	}
	if (now.States^before.States)&ipc.StateSelected != 0 {
		e.tell(now.Parent, "Object.SelectionChanged", "", 0, 0, noData)
		// A list keeps the focus itself, while its arrow keys move the selection.
		if list := e.tree.Object(now.Parent); now.States&ipc.StateSelected != 0 && list != nil && list.Is(access.Focused) {
			e.tell(list.ID, "Object.ActiveDescendantChanged", "", saturate(e.tree.Index(now.ID)), 0, e.app.refer(e.window, now.ID))
		}
	}
}
