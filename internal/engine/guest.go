package engine

import (
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/cpu"
	"github.com/compositord/compositord/present/display"
)

// guestPainter paints into memory, from where a host takes what has changed.
var guestPainter = cpu.New()

// guest is the desktop and the shell of a surface that fills a slot. To the
// surface it is a window like any other, and hidden while it has no host.
type guest struct {
	surface *surface
	name    slotName
	deliver func(input.Event)
	port    *port // under the slots' lock
	cursor  atomic.Uint32

	mu sync.Mutex
	// picture is the last finished frame, and changed what the host has yet to take of it.
	picture *image.RGBA
	changed display.Region
}

func newGuest(s *surface, of ipc.Guest) *guest {
	g := &guest{surface: s, name: slotName{s.client.peer.UID, of.Slot}}
	if of.OtherUser {
		g.name.host = of.Host
	}
	g.cursor.Store(uint32(style.CursorDefault))
	return g
}

func (g *guest) slots() *slots { return &g.surface.client.engine.slots }

// toHost calls f with the guest's host, and reports whether there is one.
func (g *guest) toHost(f func(*surface)) bool {
	g.slots().mu.Lock()
	defer g.slots().mu.Unlock()
	if g.port != nil {
		f(g.port.host)
	}
	return g.port != nil
}

func (g *guest) wakeHost() { g.toHost(func(host *surface) { host.window.Invalidate() }) }

// Scale implements [present.Desktop].
func (g *guest) Scale() float64 { return g.surface.client.engine.scale() }

// Open implements [present.Desktop].
func (g *guest) Open(_ present.Traits, _ image.Point, deliver func(input.Event)) (present.Shell, error) {
	g.deliver = deliver
	deliver(input.Visibility{Hidden: true})
	deliver(input.Activation{})
	g.slots().change(g.name, func(m *meeting) {
		m.guests = append(m.guests, g)
		m.seat(g)
	})
	return g, nil
}

// Close implements [present.Shell].
func (g *guest) Close() {
	g.slots().change(g.name, func(m *meeting) {
		m.guests = without(m.guests, g)
		if p := g.port; p != nil {
			p.host.window.Invalidate()
			p.guest, g.port = nil, nil
			m.fill(p)
		}
	})
}

// SetCursor implements [present.Shell].
func (g *guest) SetCursor(cursor style.Cursor) {
	g.cursor.Store(uint32(cursor))
	g.wakeHost()
}

// The host decides how a guest appears, and its window has the clipboard.

func (*guest) SetTraits(present.Traits)        {}
func (*guest) SetIcon(*image.RGBA)             {}
func (*guest) SetSize(image.Point)             {}
func (*guest) SetWithdrawn(bool)               {}
func (*guest) Offer(present.Selection, string) {}
func (*guest) RequestPaste(present.Selection)  {}
func (*guest) Handle() present.Handle          { return present.Handle{} }

// NewFramebuffer implements [present.Shell].
func (g *guest) NewFramebuffer(size image.Point) (present.Framebuffer, error) {
	return &guestFrame{g, display.NewPixels(size, nil)}, nil
}

// copyTo brings a host's texture up to date, or returns another if it has the wrong size.
func (g *guest) copyTo(frame *display.Texture) (*display.Texture, []image.Rectangle) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.picture == nil {
		return nil, nil
	}
	if frame == nil || frame.Size != g.picture.Rect.Max {
		frame = display.NewTexture(display.RGBA, g.picture.Rect.Max)
		g.changed.Add(g.picture.Rect)
	}
	changed := slices.Clone(g.changed.Rects())
	for _, r := range changed {
		frame.Write(r, g.picture.Pix[g.picture.PixOffset(r.Min.X, r.Min.Y):], g.picture.Stride)
	}
	g.changed.Clear()
	return frame, changed
}

// guestFrame is what a guest paints in.
type guestFrame struct {
	guest  *guest
	pixels *display.Pixels
}

func (f *guestFrame) Pixels() *display.Pixels { return f.pixels }
func (f *guestFrame) Close()                  {}

func (f *guestFrame) Show(moves []display.Move, changed []image.Rectangle) error {
	g := f.guest
	defer g.wakeHost()
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.picture == nil || g.picture.Rect != f.pixels.Bounds() {
		g.picture = image.NewRGBA(f.pixels.Bounds())
		g.changed.Clear()
	}
	for _, move := range moves {
		f.publish(move.To)
	}
	for _, r := range changed {
		f.publish(r)
	}
	return nil
}

func (f *guestFrame) publish(r image.Rectangle) {
	r = r.Intersect(f.pixels.Bounds())
	f.guest.changed.Add(r)
	f.pixels.CopyTo(f.guest.picture, r)
}
