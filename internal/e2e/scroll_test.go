package e2e

import (
	"image"
	"math/rand/v2"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

// ledger is a scroller that fills most of its window, so that scrolling turns the frame's ring of rows.
type ledger struct {
	*window
	rows ui.Ref
}

func (c *client) openLedger(title string) *ledger {
	var rows []ui.Child
	for i := range 150 {
		rows = append(rows, ui.Textf("entry %d", i).Size(900, 17).CSS("flex", "none").Background(ui.RGB(0x808080|uint32(i*0x1d3507&0xffffff))))
	}
	l := new(ledger)
	scroller := ui.Column(rows...).Scroll().Grow(1).CSS("scrollbar-width", "none").Ref(&l.rows)
	l.window = c.show(ui.Window{Title: title, Width: 400, Height: 300}, ui.Column(ui.Text(title), scroller).CSS("padding", "3px 7px"))
	return l
}

// scroll takes a few steps, each in a frame of its own.
func (l *ledger) scroll(random *rand.Rand) {
	for range 1 + random.IntN(4) {
		l.rows.ScrollBy(float64(random.IntN(4)/3*(random.IntN(41)-20)), float64(random.IntN(101)-40), ui.Jump)
		testenv.Must(l.t, l.Presented(l.ctx))
	}
}

func (l *ledger) underOverlay(f func()) {
	for _, on := range []bool{true, false} {
		_, err := l.Query(l.ctx, ipc.OverlayLayout.Topic(on), l.State().ID)
		if testenv.Must(l.t, err); on {
			f()
		}
	}
}

// nearSize returns a size for which the frame keeps its memory, more often than not.
func nearSize(random *rand.Rand) image.Point {
	return image.Pt(300+random.IntN(200), 200+random.IntN(200))
}

func TestScrollsAmongResizesAndCoversLeaveNoWrongPixel(t *testing.T) {
	onScreens(t, false, func(t *testing.T, x *testenv.Display, d *testenv.Daemon) {
		l, random := connect(t, d, "app").openLedger("ledger"), rand.New(rand.NewPCG(1, 2))
		shown := x.Find(l.title)
		for range 15 {
			l.scroll(random)
			switch random.IntN(5) {
			case 0:
				size := nearSize(random)
				x.Xdotool("windowsize %v %d %d", shown, size.X, size.Y)
				l.scroll(random)
				l.expectSize(x, size.X, size.Y)
				l.scroll(random)
			case 1:
				uncover := shown.Cover(image.Rect(0, 0, 150, 90).Add(image.Pt(random.IntN(200), random.IntN(150))))
				l.scroll(random)
				uncover()
			case 2:
				x.Xdotool("windowmove %v -50 800", shown) // partly off the screen
				l.scroll(random)
				x.Xdotool("windowmove %v 0 0", shown)
				l.scroll(random)
			case 3:
				l.underOverlay(func() { l.scroll(random) })
			}
			l.expectOn(x)
		}
	})
}
