//go:build cgo

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/internal/input"
)

var buttons = map[glfw.MouseButton]input.Button{
	glfw.MouseButtonLeft:   input.Primary,
	glfw.MouseButtonRight:  input.Secondary,
	glfw.MouseButtonMiddle: input.Middle,
}

// notches gives the directions of the buttons that X11 has for a wheel.
var notches = map[uint8]image.Point{4: {Y: -1}, 5: {Y: 1}, 6: {X: -1}, 7: {X: 1}}

var modifiers = map[glfw.ModifierKey]input.Mods{
	glfw.ModShift:   input.Shift,
	glfw.ModControl: input.Ctrl,
	glfw.ModAlt:     input.Alt,
	glfw.ModSuper:   input.Super,
}

// watchPointer delivers the pointer's events. GLFW gives a button no position,
// and the X server would tell where the pointer is now, so the place of a press
// is that of the motion before it.
func (s *shell) watchPointer() {
	s.window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { s.movePointer(point(x, y)) })
	s.window.SetCursorEnterCallback(func(w *glfw.Window, entered bool) {
		if s.hovered = entered; !entered {
			s.deliver(input.PointerLeave{})
			return
		}
		// GLFW reports no motion for a return to the last place that it reported.
		if at := point(w.GetCursorPos()); at == s.pointer {
			s.movePointer(at)
		}
	})
	// A window that moves under a still pointer gets no motion either.
	s.window.SetPosCallback(func(w *glfw.Window, _, _ int) {
		if s.hovered {
			s.movePointer(point(w.GetCursorPos()))
		}
	})
	s.window.SetMouseButtonCallback(func(_ *glfw.Window, pressed glfw.MouseButton, action glfw.Action, held glfw.ModifierKey) {
		if button, ok := buttons[pressed]; ok {
			s.deliver(input.PointerButton{At: s.pointer, Button: button, Down: action == glfw.Press, Mods: mods(modifiers, held)})
		}
	})
}

func (s *shell) movePointer(to image.Point) {
	s.pointer = to
	s.deliver(input.PointerMove{At: to})
}

// point converts a position, which X11 gives in whole pixels.
func point(x, y float64) image.Point { return image.Pt(int(x), int(y)) }

func mods[Mask ~int | ~uint16](meanings map[Mask]input.Mods, held Mask) (set input.Mods) {
	for key, mod := range meanings {
		if held&key != 0 {
			set |= mod
		}
	}
	return set
}
