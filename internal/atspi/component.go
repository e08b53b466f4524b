package atspi

import "image"

// frame is an AtspiCoordType: what a position is measured from.
type frame uint32

const (
	onScreen frame = iota
	inWindow
	inParent
)

type extents struct{ X, Y, Width, Height int32 }

func (e extents) spread() (x, y, width, height int32) { return e.X, e.Y, e.Width, e.Height }

var component = iface{
	name: prefix + "Component",
	has:  (*object).inWindow,
	methods: map[string]any{
		"GetExtents":  (*object).extents,
		"GetPosition": func(o *object, in frame) (x, y int32) { e := o.extents(in); return e.X, e.Y },
		"GetSize":     func(o *object) (width, height int32) { e := o.extents(inWindow); return e.Width, e.Height },
		"Contains":    func(o *object, x, y int32, in frame) bool { return o.point(x, y, in).In(o.tree.Bounds(o.ID)) },
		"GetAccessibleAtPoint": func(o *object, x, y int32, in frame) reference {
			return o.referTo(o.tree.At(o.ID, o.point(x, y, in)))
		},
		"GetLayer": func(o *object) uint32 {
			const widgetLayer, windowLayer = 3, 7
			if o.isWindow() {
				return windowLayer
			}
			return widgetLayer
		},
		"GetMDIZOrder": func(*object) int16 { return -1 },
		"GetAlpha":     func(*object) float64 { return 1 },
		"GrabFocus":    func(o *object) bool { return o.tree.TakeFocus(o.ID) },
		"ScrollTo":     func(o *object, _ uint32) bool { return o.tree.Reveal(o.ID) },
		// Layout alone places objects.
		"ScrollToPoint": func(*object, frame, int32, int32) bool { return false },
		"SetExtents":    func(*object, int32, int32, int32, int32, frame) bool { return false },
		"SetPosition":   func(*object, int32, int32, frame) bool { return false },
		"SetSize":       func(*object, int32, int32) bool { return false },
	},
}

// corner returns where the window's corner is in a frame.
func (o *object) corner(in frame) image.Point {
	switch {
	case in == onScreen || in == inParent && o.isWindow():
		return o.tree.Origin()
	case in == inParent:
		return o.tree.Bounds(o.Parent).Min.Mul(-1)
	}
	return image.Point{}
}

// point returns a position in the window.
func (o *object) point(x, y int32, in frame) image.Point {
	return image.Pt(int(x), int(y)).Sub(o.corner(in))
}

// place returns a rectangle of the window in a frame.
func (o *object) place(r image.Rectangle, in frame) extents {
	const far = 1 << 30 // a row of a long list may lie further off than 32 bits reach
	near := func(n int) int32 { return int32(max(-far, min(n, far))) }
	r = r.Add(o.corner(in))
	return extents{near(r.Min.X), near(r.Min.Y), near(r.Dx()), near(r.Dy())}
}

func (o *object) extents(in frame) extents { return o.place(o.tree.Bounds(o.ID), in) }
