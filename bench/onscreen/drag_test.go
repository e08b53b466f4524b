package onscreen

import (
	"errors"
	"image"
	"image/draw"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/compositord/compositord/internal/testenv"
)

// The window grows by so many strides, which nearly fills the screen, and shrinks again.
const strides = 30

var stride = image.Pt(4, 3)

// drag resizes the window as a window manager does for a pointer at its corner.
type drag struct {
	*observer
	window xproto.Window
	// shown counts the steps that reach the screen. Damage would not do, since the server makes its own.
	shown atomic.Int64
}

func (o *observer) newDrag() *drag {
	root := xproto.Window(o.root)
	at, err := xproto.TranslateCoordinates(o.conn, root, root, swatchX, swatchTop).Reply()
	testenv.Must(o.t, err)
	return &drag{observer: o, window: at.Child}
}

func (d *drag) growBy(extra image.Point) {
	size := window.Max.Add(extra)
	xproto.ConfigureWindow(d.conn, d.window, xproto.ConfigWindowWidth|xproto.ConfigWindowHeight, []uint32{uint32(size.X), uint32(size.Y)})
}

// pillEdge returns where the first row's pill begins, or -1.
func (d *drag) pillEdge() int {
	return slices.IndexFunc(d.pixels(image.Pt(price.right, rowHeight/2), (strides+4)*stride.X), isPill)
}

// start takes 60 steps a second until stop is called.
func (d *drag) start() (stop func()) {
	var running sync.WaitGroup
	var stopped atomic.Bool
	running.Go(func() {
		ticks := time.Tick(time.Second / 60)
		for step, last := 1, d.pillEdge(); !stopped.Load(); step++ {
			d.growBy(stride.Mul(min(step%(2*strides), 2*strides-step%(2*strides))))
			<-ticks
			if edge := d.pillEdge(); edge >= 0 && edge != last {
				last = edge
				d.shown.Add(1)
			}
		}
	})
	return func() { stopped.Store(true); running.Wait() }
}

// checkGrown returns an error unless a screenshot shows the watchlist in a window that has grown by extra.
func checkGrown(picture *image.RGBA, extra image.Point) error {
	if corner := window.Max.Add(extra); !near(picture.RGBAAt(corner.X-1, corner.Y-1), background) {
		return errors.New("the new corner is not painted")
	}
	// Only the names' column is wider.
	narrowed, right := image.NewRGBA(window), image.Rect(window.Dx()*2/3, 0, window.Dx(), window.Dy())
	draw.Draw(narrowed, window, picture, image.Point{}, draw.Src)
	draw.Draw(narrowed, right, picture, right.Min.Add(image.Pt(extra.X, 0)), draw.Src)
	return checkPicture(narrowed, idle)
}

// grow makes the launched app's window as large as a drag does, and returns a screenshot once it has followed.
func (s *stage) grow() (picture *image.RGBA) {
	s.observer.newDrag().growBy(stride.Mul(strides))
	testenv.Eventually(s.t, func() (err error) {
		picture, err = s.display.Screen().Pixels()
		testenv.Must(s.t, err)
		return checkGrown(picture, stride.Mul(strides))
	})
	return picture
}

// measureResize returns the cost of a step that is shown.
func (s *stage) measureResize(period time.Duration) cost {
	s.launch(idle)
	s.keep(s.grow(), resize)
	d := s.observer.newDrag()
	defer d.start()()
	return s.measure(period, &d.shown)
}
