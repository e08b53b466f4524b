package scene

import (
	"cmp"
	"image"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
)

const maxTitleBytes = 4000

// Configure implements [ipc.Operations].
func (t *transaction) Configure(window ipc.Window) error {
	for _, side := range [...]float32{window.Width, window.Height} {
		if !finite(side) || side < 0 {
			return refusal(0, "window size %g×%g is negative or not a number", window.Width, window.Height)
		}
		if limit := t.options.Limits.WindowSize; t.scale.Cover(geom.FromPx(float64(side))) > int(limit) {
			return refusal(0, "window size %g×%g at scale %g is too large; the limit is %d device pixels a side (limits.window_size)",
				window.Width, window.Height, t.Scale(), limit)
		}
	}
	if len(window.Title) > maxTitleBytes {
		return refusal(0, "window title is %d bytes; the limit is %d", len(window.Title), maxTitleBytes)
	}
	if window.Scheme > style.SchemeDark {
		return refusal(0, "unknown colour scheme %d", window.Scheme)
	}
	if len(window.Guest.Slot) > maxNameBytes || t.serial != 0 && window.Guest != t.window.Guest {
		return refusal(0, "the slot that a surface fills has a name of up to %d bytes, and cannot change", maxNameBytes)
	}
	t.window = window
	return nil
}

// fitWindow finds the size that the client asks for. An open window changes
// only along an axis that differs from before, so that the user's own resizing
// stands, and only once the window system agrees.
func (s *Scene) fitWindow(before ipc.Window) error {
	opening := s.serial == 0
	axis := func(asked, old float32, now geom.Unit, fit layout.Constraint) (geom.Unit, layout.Constraint) {
		if opening || asked != old {
			if now = geom.FromPx(float64(asked)); asked == 0 {
				return 0, fit
			}
		}
		return now, layout.Exactly(now)
	}
	w, width := axis(s.window.Width, before.Width, s.size.W, layout.AtMost(s.scale.Length(int(s.options.Limits.WindowSize))))
	h, height := axis(s.window.Height, before.Height, s.size.H, layout.MaxContent)
	err := s.layOut(width, height)
	fitted := s.tree.Box(s.root)
	if s.asked = (geom.Size{W: cmp.Or(w, fitted.W), H: cmp.Or(h, fitted.H)}); opening {
		s.size, s.pixels = s.asked, s.AskedPixels()
		s.popupsStale = true
	}
	return err
}

// AskedPixels returns the size that the client last asked the window to have.
func (s *Scene) AskedPixels() image.Point {
	return image.Pt(s.windowPixels(s.asked.W), s.windowPixels(s.asked.H))
}

// windowPixels returns the side of the window that shows a root of some length.
// Content that is too large for any window keeps its size, and is cut off.
func (s *Scene) windowPixels(length geom.Unit) int {
	return max(1, min(s.scale.Cover(length), int(s.options.Limits.WindowSize)))
}

// resize takes the size that the window really has.
func (s *Scene) resize(pixels image.Point, scale float64) {
	if s.root != 0 && s.scale != draft.ScaleOf(scale) {
		s.touch(s.root, attached) // every scroller counts in device pixels
	}
	s.pixels, s.scale, s.popupsStale = pixels, draft.ScaleOf(scale), true
	length := func(asked geom.Unit, pixels int) geom.Unit {
		if s.windowPixels(asked) == pixels {
			return asked
		}
		return s.scale.Length(pixels)
	}
	s.size = geom.Size{W: length(s.asked.W, pixels.X), H: length(s.asked.H, pixels.Y)}
}
