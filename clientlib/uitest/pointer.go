package uitest

import (
	"image"
	"math"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
)

// deliver gives the window events as its window system would, and waits while it holds one back.
func (h *Harness) deliver(events ...input.Event) {
	h.t.Helper()
	for _, event := range events {
		h.must(h.engine.Deliver(user, h.window().ID, event))
		for h.engine.HoldsKeys(user, h.id) {
			h.pass(frame)
		}
	}
}

// act delivers events after whatever the test has changed, and settles.
func (h *Harness) act(events ...input.Event) {
	h.t.Helper()
	h.flush()
	h.deliver(events...)
	h.Settle()
}

func (h *Harness) pixels(x, y float64) image.Point {
	h.t.Helper()
	scale := h.window().Scale
	return image.Pt(int(math.Round(x*scale)), int(math.Round(y*scale)))
}

func (h *Harness) moveTo(at image.Point) {
	h.t.Helper()
	h.pointer = at
	h.deliver(input.PointerMove{At: at})
	h.flush()
}

// MoveTo moves the pointer to a point of the window, in logical pixels.
func (h *Harness) MoveTo(x, y float64) {
	h.t.Helper()
	h.flush()
	h.moveTo(h.pixels(x, y))
	h.Settle()
}

// Leave moves the pointer out of the window.
func (h *Harness) Leave() {
	h.t.Helper()
	h.act(input.PointerLeave{})
}

// Holding holds modifier keys down while act uses the pointer.
func (h *Harness) Holding(mods ui.Mods, act func()) {
	defer func(before input.Mods) { h.mods = before }(h.mods)
	h.mods = input.Mods(mods)
	act()
}

func (h *Harness) button(button input.Button, down bool) input.Event {
	if down {
		h.lastPress, h.pressedAt = time.Now(), h.pointer
	}
	return input.PointerButton{At: h.pointer, Button: button, Down: down, Mods: h.mods}
}

// pause waits until a press at a pixel would not make a double click with the last.
func (h *Harness) pause(at image.Point) {
	by, slop := at.Sub(h.pressedAt), h.pixels(scene.ClickSlop.Pixels(), 0).X+1
	if wait := scene.DoubleClickTime + frame - time.Since(h.lastPress); wait > 0 && max(by.X, -by.X, by.Y, -by.Y) <= slop {
		h.Advance(wait)
	}
}

// Down presses the primary button where the pointer is.
func (h *Harness) Down() {
	h.t.Helper()
	h.pause(h.pointer)
	h.act(h.button(input.Primary, true))
}

// Up releases the primary button.
func (h *Harness) Up() {
	h.t.Helper()
	h.act(h.button(input.Primary, false))
}

// ClickAt clicks a point of the window, whatever is there.
func (h *Harness) ClickAt(x, y float64) {
	h.t.Helper()
	h.MoveTo(x, y)
	h.pause(h.pointer)
	h.click(input.Primary, 1)
}

func (h *Harness) click(button input.Button, times int) {
	h.t.Helper()
	for range times {
		for _, down := range [...]bool{true, false} {
			if _, open := h.stats(); open { // the click may have closed it
				h.deliver(h.button(button, down))
				h.pass(frame)
			}
		}
	}
	h.Settle()
}

// Reveal scrolls the node into view, as every action on it does first if none of it is visible.
func (n *Node) Reveal() *Node {
	n.h.t.Helper()
	id := n.top().Node
	n.h.withScene(func(s *scene.Scene) bool {
		s.Reveal(id)
		return true
	})
	n.h.Settle()
	return n
}

// aim returns where the pointer reaches the node, and ends the test if it cannot.
func (n *Node) aim() scene.Target {
	h := n.h
	h.t.Helper()
	target, err := n.tryAim()
	if err != nil || target.Cover != 0 {
		target, err = n.Reveal().tryAim()
	}
	switch {
	case n.top().Place.Hidden:
		h.t.Fatalf("cannot reach %s: it is hidden:\n%s", n.found, h.Tree())
	case err != nil:
		h.t.Fatalf("cannot reach %s: %v:\n%s", n.found, err, h.Tree())
	case target.Cover != 0:
		cover := h.top().First(func(n *ipc.TreeNode) bool { return n.Node == target.Cover })
		h.t.Fatalf("cannot reach %s: it is covered by %s:\n%s", n.found, mention(cover), h.Tree())
	}
	return target
}

func (n *Node) tryAim() (target scene.Target, err error) {
	n.h.t.Helper()
	id := n.top().Node
	n.h.withScene(func(s *scene.Scene) bool {
		target, err = s.Aim(id)
		return false
	})
	return target, err
}

// approach puts the pointer on the node, ready to press. The node may appear or move once the pointer is there.
func (n *Node) approach() {
	h := n.h
	h.t.Helper()
	h.moveTo(n.aim().At)
	h.pause(h.pointer)
	target := n.aim()
	if target.Transparent {
		h.t.Fatalf("cannot reach %s: it is invisible, with an opacity of 0", n.found)
	}
	h.moveTo(target.At)
}

// Hover puts the pointer on the node. A tooltip needs [Harness.Advance] as well.
func (n *Node) Hover() {
	n.h.t.Helper()
	n.h.moveTo(n.aim().At)
	n.h.Settle()
}

// Click clicks as near the middle of the node as is not covered. It ends the
// test if the user could not, because the node is covered or invisible.
func (n *Node) Click() {
	n.h.t.Helper()
	n.approach()
	n.h.click(input.Primary, 1)
}

// DoubleClick clicks twice in quick succession.
func (n *Node) DoubleClick() {
	n.h.t.Helper()
	n.approach()
	n.h.click(input.Primary, 2)
}

// ContextClick clicks with the secondary button.
func (n *Node) ContextClick() {
	n.h.t.Helper()
	n.approach()
	n.h.click(input.Secondary, 1)
}

// Drag presses on the node, moves by some logical pixels, and lets go.
func (n *Node) Drag(dx, dy float64) {
	n.h.t.Helper()
	n.approach()
	n.h.dragTo(n.h.pointer.Add(n.h.pixels(dx, dy)))
}

// DragTo presses on the node, and lets go over another. Both must be in view at once.
func (n *Node) DragTo(other *Node) {
	n.h.t.Helper()
	n.approach()
	target, err := other.tryAim()
	if err != nil {
		n.h.t.Fatalf("cannot drag %s to %s: %v", n.found, other.found, err)
	}
	n.h.dragTo(target.At)
}

func (h *Harness) dragTo(end image.Point) {
	h.t.Helper()
	const steps = 4
	start := h.pointer
	h.deliver(h.button(input.Primary, true))
	for step := 1; step <= steps; step++ {
		h.pass(frame)
		h.pointer = start.Add(end.Sub(start).Mul(step).Div(steps))
		h.deliver(input.PointerMove{At: h.pointer})
	}
	h.pass(frame)
	h.Up()
}

// Scroll turns the wheel over the node, by as much as moves a scroller some
// logical pixels right and down.
func (n *Node) Scroll(dx, dy float64) {
	h := n.h
	h.t.Helper()
	h.moveTo(n.aim().At)
	h.act(input.Wheel{At: h.pointer, X: dx / scene.WheelStep.Pixels(), Y: dy / scene.WheelStep.Pixels(), Mods: h.mods})
}

// Resize gives the window another size, in logical pixels, as the user would.
func (h *Harness) Resize(width, height float64) {
	h.t.Helper()
	h.act(input.Resize{Size: h.pixels(width, height), Scale: h.window().Scale})
}

// RequestClose presses the window's close button.
func (h *Harness) RequestClose() {
	h.t.Helper()
	h.act(input.CloseRequest{})
}
