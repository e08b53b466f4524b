//go:build cgo

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/layout/style"
)

var cursorShapes = map[style.Cursor]glfw.StandardCursor{
	style.CursorPointer:      glfw.HandCursor,
	style.CursorText:         glfw.IBeamCursor,
	style.CursorCrosshair:    glfw.CrosshairCursor,
	style.CursorColumnResize: glfw.HResizeCursor,
	style.CursorRowResize:    glfw.VResizeCursor,
}

// cursors holds those that have been used. GLFW frees them when it ends.
type cursors map[style.Cursor]*glfw.Cursor

// get returns nil for the desktop's own arrow.
func (c cursors) get(cursor style.Cursor) *glfw.Cursor {
	if c[cursor] == nil {
		if shape, ok := cursorShapes[cursor]; ok {
			c[cursor] = glfw.CreateStandardCursor(shape)
		} else if cursor == style.CursorNone {
			c[cursor] = glfw.CreateCursor(image.NewNRGBA(image.Rect(0, 0, 1, 1)), 0, 0)
		}
	}
	return c[cursor]
}

func (s *shell) SetCursor(cursor style.Cursor) {
	s.change(func(w *glfw.Window) { w.SetCursor(s.desktop.cursors.get(cursor)) })
}
