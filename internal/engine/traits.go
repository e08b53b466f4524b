package engine

import (
	"cmp"
	"image"

	"github.com/compositord/compositord/present"
)

// traits describes the surface's window to the window system.
func (s *surface) traits() present.Traits {
	window := s.scene.Window()
	traits := present.Traits{Title: window.Title, AppID: cmp.Or(window.AppID, *s.client.name.Load()), FullScreen: window.FullScreen}
	traits.MinSize, traits.MaxSize = s.scene.BoundPixels()
	return traits
}

// SetIcon implements [scene.Host].
func (s *surface) SetIcon(icon *image.RGBA) {
	if s.window == nil {
		s.early = append(s.early, func() { s.SetIcon(icon) })
	} else if shell := s.shell(); shell != nil {
		shell.SetIcon(icon)
	}
}
