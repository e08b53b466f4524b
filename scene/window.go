package scene

import (
	"cmp"
	"image"
	"math"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
)

const maxTitleBytes = 4000

// Configure implements [ipc.Operations].
func (t *transaction) Configure(window ipc.Window) error {
	for _, side := range [...]float32{window.Width, window.Height, window.MinWidth, window.MinHeight} {
		if !finite(side) || side < 0 {
			return refusal(0, "window size %g is negative or not a number", side)
		}
		if limit := t.options.Limits.WindowSize; t.scale.Cover(geom.FromPx(float64(side))) > int(limit) {
			return refusal(0, "window size %g at scale %g is too large; the limit is %d device pixels a side (limits.window_size)",
				side, t.Scale(), limit)
		}
	}
	for _, bounds := range [...][2]float32{{window.MinWidth, window.MaxWidth}, {window.MinHeight, window.MaxHeight}} {
		if least, most := bounds[0], bounds[1]; !finite(most) || most != 0 && most < least {
			return refusal(0, "a window's greatest size, %g, must be 0 or a number no less than its least, %g", most, least)
		}
	}
	if len(window.AppID) > maxNameBytes {
		return refusal(0, "application id is %d bytes; the limit is %d", len(window.AppID), maxNameBytes)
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

// SetIcon implements [ipc.Operations].
func (t *transaction) SetIcon(size image.Point, pixels []byte) error {
	if min(size.X, size.Y) < 0 || max(size.X, size.Y) > ipc.MaxIconSide {
		return refusal(0, "an icon cannot be %d×%d; the limit is %d pixels a side", size.X, size.Y, ipc.MaxIconSide)
	}
	icon := image.NewRGBA(image.Rectangle{Max: size})
	if len(pixels) != len(icon.Pix) {
		return refusal(0, "an icon of %d×%d takes %d bytes, not %d", size.X, size.Y, len(icon.Pix), len(pixels))
	}
	copy(icon.Pix, pixels)
	t.icon = icon
	return nil
}

// tellWindow passes on what a commit that has succeeded asks of its window.
func (t *transaction) tellWindow() {
	if t.icon != nil {
		t.options.Host.SetIcon(t.icon)
	}
	t.wantsResize = t.fitted
}

// WantsResize reports whether the last commit asked for a size: see [Scene.AskedPixels].
func (s *Scene) WantsResize() bool { return s.wantsResize }

// sizeBounds returns the least and the greatest size that the client allows.
func (s *Scene) sizeBounds() (least, most geom.Size) {
	length := func(px float32) geom.Unit { return geom.FromPx(float64(px)) }
	w, huge := &s.window, float32(math.MaxFloat32)
	return geom.Size{W: length(w.MinWidth), H: length(w.MinHeight)},
		geom.Size{W: length(cmp.Or(w.MaxWidth, huge)), H: length(cmp.Or(w.MaxHeight, huge))}
}

// BoundPixels returns the least and the greatest size that the window may have.
func (s *Scene) BoundPixels() (least, most image.Point) {
	low, high := s.sizeBounds()
	return s.sizePixels(low), s.sizePixels(high)
}

// needsFit reports whether a commit asks for another size than before, or has
// left the window's own out of bounds.
func (s *Scene) needsFit(before ipc.Window) bool {
	if s.serial == 0 || s.window.Width != before.Width || s.window.Height != before.Height {
		return true
	}
	least, most := s.sizeBounds()
	inBounds := least.W <= s.size.W && s.size.W <= most.W && least.H <= s.size.H && s.size.H <= most.H
	return s.window != before && !inBounds && !s.window.FullScreen && !before.FullScreen
}

// fitWindow finds the size that the client asks for. An open window changes
// only along an axis that differs from before, so that the user's own resizing
// stands, and only once the window system agrees.
func (s *Scene) fitWindow(before ipc.Window) error {
	opening := s.serial == 0
	least, most := s.sizeBounds()
	// axis returns 0 for a side that fits the content.
	axis := func(asked, old float32, now, least, most geom.Unit) geom.Unit {
		if opening || asked != old {
			if now = geom.FromPx(float64(asked)); asked == 0 {
				return 0
			}
		}
		return min(max(now, least), most)
	}
	constraint := func(side geom.Unit, fit layout.Constraint) layout.Constraint {
		if side == 0 {
			return fit
		}
		return layout.Exactly(side)
	}
	now := s.size
	if before.FullScreen {
		now = s.asked
	}
	w, h := axis(s.window.Width, before.Width, now.W, least.W, most.W), axis(s.window.Height, before.Height, now.H, least.H, most.H)
	room := min(most.W, s.scale.Length(int(s.options.Limits.WindowSize)))
	err := s.layOut(constraint(w, layout.AtMost(room)), constraint(h, layout.MaxContent))
	if fitted := s.tree.Box(s.root).W; w == 0 && err == nil {
		if w = min(max(fitted, least.W), most.W); w != fitted { // the height depends on it
			err = s.layOut(layout.Exactly(w), constraint(h, layout.MaxContent))
		}
	}
	h = cmp.Or(h, min(max(s.tree.Box(s.root).H, least.H), most.H))
	if s.asked = (geom.Size{W: w, H: h}); opening {
		s.size, s.pixels = s.asked, s.AskedPixels()
		s.popupsStale = true
	}
	return err
}

// AskedPixels returns the size that the client last asked the window to have.
func (s *Scene) AskedPixels() image.Point { return s.sizePixels(s.asked) }

func (s *Scene) sizePixels(size geom.Size) image.Point {
	return image.Pt(s.windowPixels(size.W), s.windowPixels(size.H))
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
