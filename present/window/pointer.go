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

var modifiers = map[glfw.ModifierKey]input.Mods{
	glfw.ModShift:   input.Shift,
	glfw.ModControl: input.Ctrl,
	glfw.ModAlt:     input.Alt,
	glfw.ModSuper:   input.Super,
}

// watchPointer delivers the pointer's events. GLFW gives a button no position,
// and an X server would tell where the pointer is now, so the place of a press
// is that of the motion before it.
func (s *shell) watchPointer() {
	s.window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { s.movePointer(s.pixelAt(x, y)) })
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

func mods[Mask ~int | ~uint16](meanings map[Mask]input.Mods, held Mask) (set input.Mods) {
	for key, mod := range meanings {
		if held&key != 0 {
			set |= mod
		}
	}
	return set
}
