package testenv

import (
	"image"

	"github.com/jezek/xgb/xproto"
)

// Property returns the value of one of the window's properties, which is empty if it has none.
func (w Window) Property(name string) []byte {
	d := w.display
	d.t.Helper()
	reply, err := xproto.GetProperty(d.conn, false, w.id, d.atom(name), xproto.AtomAny, 0, 1<<24).Reply()
	Must(d.t, err)
	return reply.Value
}

// Bounds returns where the window is on the screen, without its frame.
func (w Window) Bounds() image.Rectangle {
	d := w.display
	d.t.Helper()
	size, err := xproto.GetGeometry(d.conn, xproto.Drawable(w.id)).Reply()
	Must(d.t, err)
	at, err := xproto.TranslateCoordinates(d.conn, w.id, d.root, 0, 0).Reply()
	Must(d.t, err)
	return image.Rect(0, 0, int(size.Width), int(size.Height)).Add(image.Pt(int(at.DstX), int(at.DstY)))
}

// Screen returns the root window, whose pixels are those of the whole screen.
func (d *Display) Screen() Window { return Window{d, d.root} }
