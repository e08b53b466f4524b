package scene

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/scroll"
)

// arrowStep is how far an arrow key scrolls, and how much of a page stays in view.
const arrowStep = 40 * geom.Px

func (s *Scene) keyboard(event input.Event) (stale bool) {
	focused, field := s.focusedField()
	switch event := event.(type) {
	case input.Key:
		s.hideTooltip()
		s.slots.hops = 0
		s.key(event)
	case input.Text:
		if field == nil {
			s.bubble(ipc.Event{Kind: ipc.TextInput, Text: event.Text})
			return false
		}
		field.Type(event.Text)
		s.edited(focused)
	case input.Compose:
		if field != nil {
			field.Compose(event.Text, event.Caret)
			s.edited(focused)
		}
	case input.Paste:
		if n := s.deref(s.focus.pasteTo); n != 0 {
			s.nodes[n].extra.field.Paste(event.Text)
			s.edited(n)
		}
	case input.Activation:
		s.focus.inactive, s.focus.activated = !event.Active, true
		if s.restartCaret(); focused != 0 {
			s.touch(focused, 0)
		}
	case input.TabOut:
		if s.portOf(focused) != nil {
			s.tab(event.Backwards)
		}
	default:
		return false
	}
	return true
}

// focusPath yields the nodes that keys pass through, from the focus outwards.
func (s *Scene) focusPath() iter.Seq[layout.Node] {
	scope := s.scope()
	start := cmp.Or(s.deref(s.focus.node), s.deref(s.focus.near))
	if !s.isWithin(start, scope) {
		start = scope
	}
	return func(yield func(layout.Node) bool) {
		for n := range s.lineage(start) {
			if !yield(n) || n == scope {
				return
			}
		}
	}
}

// bubble sends an event to the nearest listener on the focus path.
func (s *Scene) bubble(event ipc.Event) bool {
	for n := range s.focusPath() {
		if s.nodes[n].events&event.Kind.Mask() != 0 {
			s.notify(n, event)
			return true
		}
	}
	return false
}

// key offers a key to each that may use it, the most particular first.
func (s *Scene) key(key input.Key) {
	focused, field := s.focusedField()
	// An editor's caret shows where the focus is, and a command does not move it.
	if focused != 0 && field == nil && key.Mods&^input.Shift == 0 {
		s.setFocus(focused, true)
	}
	if s.shortcut(focused, key) || field != nil && s.editKey(focused, key) {
		return
	}
	if key.Name == "escape" && s.dismissAbove(0, 1) || s.activate(focused, key) {
		return
	}
	for n := range s.focusPath() {
		if n != focused && s.shortcut(n, key) {
			return
		}
	}
	if s.globalShortcut(key) || s.copySelection(key) {
		return
	}
	if key.Name == "tab" && key.Mods&^input.Shift == 0 {
		s.tab(key.Mods != 0)
		return
	}
	if !s.bubble(ipc.Event{Kind: ipc.KeyDown, Text: key.Name, Mods: uint8(key.Mods)}) {
		s.scrollKey(key)
	}
}

func (s *Scene) hasChord(n layout.Node, key input.Key, global bool) bool {
	return n != 0 && slices.ContainsFunc(s.nodes[n].peek().chords, func(c ipc.Chord) bool {
		return c.Key == key.Name && c.Mods == uint8(key.Mods) && (c.Global || !global)
	})
}

// shortcut sends a key to n, if n has declared it.
func (s *Scene) shortcut(n layout.Node, key input.Key) bool {
	declared := s.hasChord(n, key, false)
	if declared {
		s.notify(n, ipc.Event{Kind: ipc.Shortcut, Text: key.Name, Mods: uint8(key.Mods)})
	}
	return declared
}

// globalShortcut sends a key to the newest node that has declared it for the whole window.
func (s *Scene) globalShortcut(key input.Key) bool {
	var newest layout.Node
	for n := range s.globalChords {
		if s.hasChord(n, key, true) && s.takesInput(n) && s.ref(n).born > s.ref(newest).born {
			newest = n
		}
	}
	return s.shortcut(newest, key)
}

func (s *Scene) adoptChords(n layout.Node) {
	if slices.ContainsFunc(s.nodes[n].peek().chords, func(c ipc.Chord) bool { return c.Global }) {
		s.globalChords[n] = struct{}{}
	} else if len(s.globalChords) > 0 {
		delete(s.globalChords, n)
	}
}

// activate turns the keys that stand for clicks into clicks on the focus.
func (s *Scene) activate(focused layout.Node, key input.Key) bool {
	if focused == 0 {
		return false
	}
	size := s.tree.Box(focused)
	event := ipc.Event{Kind: ipc.Click, At: geom.Point{X: size.W / 2, Y: size.H / 2}}
	switch key {
	case input.Key{Name: "menu"}, input.Key{Name: "f10", Mods: input.Shift}:
		event.Kind = ipc.ContextClick
		return s.bubble(event)
	case input.Key{Name: "enter"}, input.Key{Name: "space"}:
		if s.nodes[focused].events&ipc.Click.Mask() != 0 {
			s.notify(focused, event)
			return true
		}
	}
	return false
}

// scrollKey scrolls what holds the focus, or else what is under the pointer, or
// else the first thing in the window that can.
func (s *Scene) scrollKey(key input.Key) {
	try := func(n layout.Node) bool {
		sc := s.nodes[n].peek().scroller
		return sc != nil && s.scrollBy(n, s.keyDistance(key, sc))
	}
	scrollable := false
	for n := range s.focusPath() {
		if try(n) {
			return
		}
		scrollable = scrollable || !s.nodes[n].style.confines()
	}
	if scrollable {
		return
	}
	for _, r := range s.pointer.hovered {
		if n := s.deref(r); n != 0 && s.takesInput(n) && try(n) {
			return
		}
	}
	var search func(v *view) bool
	search = func(v *view) bool {
		return v != nil && v.node != 0 && (try(v.node) || slices.ContainsFunc(v.children, search))
	}
	search(s.nodes[s.scope()].view)
}

func (s *Scene) keyDistance(key input.Key, sc *scroller) scroll.Vector {
	const allTheWay = math.MaxInt64 / 2
	step := int64(s.scale.Pixels(arrowStep))
	page := max(sc.Viewport()[scroll.Y]-step, sc.Viewport()[scroll.Y]/2)
	if key == (input.Key{Name: "space", Mods: input.Shift}) {
		key.Name = "pageup"
	} else if key.Mods&^input.Ctrl != 0 {
		return scroll.Vector{}
	}
	return map[string]scroll.Vector{
		"left": {-step, 0}, "right": {step, 0}, "up": {0, -step}, "down": {0, step},
		"pageup": {0, -page}, "pagedown": {0, page}, "space": {0, page}, "home": {0, -allTheWay}, "end": {0, allTheWay},
	}[key.Name]
}
