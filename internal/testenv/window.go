package testenv

import (
	"fmt"
	"image"
	"strconv"

	"github.com/jezek/xgb/xproto"
)

// Window is a window on a [Display].
type Window struct {
	display *Display
	id      xproto.Window
}

// String returns the window's id, as xdotool takes it.
func (w Window) String() string { return strconv.Itoa(int(w.id)) }

// Pixels reads what the X server shows in the window.
func (w Window) Pixels() (*image.RGBA, error) {
	conn, drawable := w.display.conn, xproto.Drawable(w.id)
	size, err := xproto.GetGeometry(conn, drawable).Reply()
	if err != nil {
		return nil, err
	}
	reply, err := xproto.GetImage(conn, xproto.ImageFormatZPixmap, drawable, 0, 0, size.Width, size.Height, 1<<32-1).Reply()
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rect(0, 0, int(size.Width), int(size.Height)))
	for i := 0; i < len(picture.Pix); i += 4 {
		bgr := reply.Data[i : i+3]
		copy(picture.Pix[i:], []byte{bgr[2], bgr[1], bgr[0], 0xff})
	}
	return picture, nil
}

// Shows returns an error unless the window shows exactly want.
func (w Window) Shows(want image.Image) error {
	got, err := w.Pixels()
	if err != nil {
		return err
	}
	if got.Rect != want.Bounds() {
		return fmt.Errorf("the window measures %v, want %v", got.Rect.Max, want.Bounds().Max)
	}
	var wrong image.Rectangle
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if got.RGBAAt(x, y) != got.ColorModel().Convert(want.At(x, y)) {
				wrong = wrong.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if !wrong.Empty() {
		return fmt.Errorf("the window has wrong pixels within %v", wrong)
	}
	return nil
}

// Cover hides r, in the window's coordinates, under a magenta window until
// uncover is called.
func (w Window) Cover(r image.Rectangle) (uncover func()) {
	d := w.display
	d.t.Helper()
	at, err := xproto.TranslateCoordinates(d.conn, w.id, d.root, int16(r.Min.X), int16(r.Min.Y)).Reply()
	Must(d.t, err)
	cover, err := xproto.NewWindowId(d.conn)
	Must(d.t, err)
	xproto.CreateWindow(d.conn, 0, cover, d.root, at.DstX, at.DstY, uint16(r.Dx()), uint16(r.Dy()), 0,
		xproto.WindowClassInputOutput, 0, xproto.CwBackPixel|xproto.CwOverrideRedirect, []uint32{0xff00ff, 1})
	Must(d.t, xproto.MapWindowChecked(d.conn, cover).Check())
	return func() { Must(d.t, xproto.DestroyWindowChecked(d.conn, cover).Check()) }
}

// RequestClose does what a window manager does for the close button.
func (w Window) RequestClose() {
	d := w.display
	d.t.Helper()
	message := xproto.ClientMessageEvent{
		Format: 32, Window: w.id, Type: d.atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(d.atom("WM_DELETE_WINDOW")), 0, 0, 0, 0}),
	}
	Must(d.t, xproto.SendEventChecked(d.conn, false, w.id, 0, string(message.Bytes())).Check())
}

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
