package scene

import (
	"math"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/access"
)

// An action does what the user could do by hand, and no more: none reaches a node
// that is disabled, hidden or behind a modal. Each reports whether it was done.

// Use calls f with the scene brought up to now, and reports whether a frame is
// then needed. The methods of an Access are for f alone.
func (a *Access) Use(now time.Time, f func()) (stale bool, err error) {
	s := a.scene
	s.now, a.acted = now, false
	if err := s.catchUp(); err != nil {
		return false, err
	}
	f()
	return a.acted, nil
}

// target returns the node of an object if that takes input, and else 0.
func (a *Access) target(id access.ID) layout.Node {
	if n := a.node(id); n != 0 && id.Row == 0 && a.scene.takesInput(n) {
		a.acted = true
		return n
	}
	return 0
}

// Press sends an object an [ipc.Click] or an [ipc.ContextClick].
func (a *Access) Press(id access.ID, kind ipc.EventKind) bool {
	s, n := a.scene, a.target(id)
	if n == 0 || s.nodes[n].events&kind.Mask() == 0 {
		return false
	}
	if s.canFocus(n) {
		s.moveFocus(n, true)
	}
	size := s.tree.Box(n)
	s.notify(n, ipc.Event{Kind: kind, At: geom.Point{X: size.W / 2, Y: size.H / 2}})
	return !s.notice.unresponsive
}

// TakeFocus gives an object the window's keyboard.
func (a *Access) TakeFocus(id access.ID) bool {
	n := a.target(id)
	if !a.scene.canFocus(n) {
		return false
	}
	a.scene.moveFocus(n, true)
	return true
}

// Reveal scrolls an object into view. The client is then asked for a row that is absent.
func (a *Access) Reveal(id access.ID) bool {
	s, n := a.scene, a.node(id)
	if n == 0 || !s.isOpen(n) {
		return false
	}
	if s.reveal(n, false); id.Row != 0 {
		s.scrollTo(n, ipc.ScrollTarget{Mode: ipc.ScrollToShow, Row: id.Row - 1})
	}
	a.acted = true
	return true
}

// maxSteps bounds the keys that one change of a value sends.
const maxSteps = 10_000

// SetValue moves a slider towards a value with the arrow keys, a step for each.
// One that states no step gets a single key.
func (a *Access) SetValue(o *access.Object, value float64) bool {
	r := o.Range
	distance := max(r.Min, min(value, r.Max)) - r.Value
	steps := math.Ceil(min(math.Abs(distance), 1))
	if r.Step > 0 {
		steps = math.Round(math.Abs(distance) / r.Step)
	}
	if o.Role != ipc.RoleSlider || math.IsNaN(steps) || steps > maxSteps || !a.TakeFocus(o.ID) {
		return false
	}
	key := input.Key{Name: "up"}
	if distance < 0 {
		key.Name = "down"
	}
	for range int(steps) {
		a.scene.key(key)
	}
	return true
}

// Select sets the selection of an editor or a selectable text.
func (a *Access) Select(o *access.Object, anchor, caret int) bool {
	s, n := a.scene, a.target(o.ID)
	if n == 0 || !o.Is(access.Selectable) {
		return false
	}
	owner, start := n, ipc.TextPoint{}
	if field := s.nodes[n].peek().field; field != nil {
		field.Confirm()
		anchor, caret = field.FromShown(anchor), field.FromShown(caret)
	} else {
		owner, start = s.startOf(n)
	}
	next := ipc.Selection{Anchor: start, Caret: start}
	next.Anchor.Offset += uint32(anchor)
	next.Caret.Offset += uint32(caret)
	s.selectIn(owner, next)
	return true
}

// Replace changes a part of an editor's text. To the app it is as if typed.
func (a *Access) Replace(o *access.Object, start, end int, text string) bool {
	s, n := a.scene, a.target(o.ID)
	if n == 0 || !o.Is(access.Editable) {
		return false
	}
	field := s.nodes[n].extra.field
	field.Confirm()
	field.Replace(field.FromShown(start), field.FromShown(end), text)
	s.edited(n)
	return true
}

// Command selects a part of an editor's text, and presses control and a key there, as for the clipboard.
func (a *Access) Command(o *access.Object, start, end int, key string) bool {
	return o.Kind == ipc.KindEditor && a.Select(o, start, end) && a.scene.editKey(a.node(o.ID), input.Key{Name: key, Mods: input.Ctrl})
}
