package onscreen

import (
	"image"
	"image/color"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"

	"github.com/compositord/compositord/internal/testenv"
)

// frameGap is the pause in drawing, in ms, that separates two frames.
const frameGap = 4

// observer watches what reaches the screen, whoever draws it.
type observer struct {
	t      *testing.T
	conn   *xgb.Conn
	root   xproto.Drawable
	frames atomic.Int64
	drawn  chan struct{}
}

func observe(t *testing.T, display *testenv.Display) *observer {
	conn, err := xgb.NewConnDisplay(display.Name)
	testenv.Must(t, err)
	t.Cleanup(conn.Close)
	screen := xproto.Setup(conn).DefaultScreen(conn)
	o := &observer{t: t, conn: conn, root: xproto.Drawable(screen.Root), drawn: make(chan struct{}, 1)}
	// The pointer must hover over nothing.
	xproto.WarpPointer(conn, 0, screen.Root, 0, 0, 0, 0, int16(screen.WidthInPixels-1), int16(screen.HeightInPixels-1))

	testenv.Must(t, damage.Init(conn))
	_, err = damage.QueryVersion(conn, 1, 1).Reply()
	testenv.Must(t, err)
	id, err := damage.NewDamageId(conn)
	testenv.Must(t, err)
	// Raw rectangles need no answer, which would wake the server once more for each frame.
	testenv.Must(t, damage.CreateChecked(conn, id, o.root, damage.ReportLevelRawRectangles).Check())
	go o.count()
	return o
}

func (o *observer) count() {
	var last xproto.Timestamp
	for {
		event, err := o.conn.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		if damaged, ok := event.(damage.NotifyEvent); ok {
			if damaged.Timestamp-last > frameGap {
				o.frames.Add(1)
			}
			last = damaged.Timestamp
			select {
			case o.drawn <- struct{}{}:
			default:
			}
		}
	}
}

// pixels returns a part of a row of the screen.
func (o *observer) pixels(from image.Point, count int) (row []color.RGBA) {
	reply, err := xproto.GetImage(o.conn, xproto.ImageFormatZPixmap, o.root, int16(from.X), int16(from.Y), uint16(count), 1, 1<<32-1).Reply()
	testenv.Must(o.t, err)
	for bgr := range slices.Chunk(reply.Data, 4) {
		row = append(row, color.RGBA{bgr[2], bgr[1], bgr[0], 0xff})
	}
	return row
}

func (o *observer) pixel(at image.Point) color.RGBA { return o.pixels(at, 1)[0] }

// showsFirstFrame reports whether the first and the last row have their swatches.
func (o *observer) showsFirstFrame() bool {
	return swatchOf(o.pixel(image.Pt(swatchX, rowHeight/2))) == 0 &&
		swatchOf(o.pixel(image.Pt(swatchX, window.Dy()-rowHeight/2))) == (rows-1)%len(swatches)
}

// awaitFirstFrame looks whenever something has been drawn.
func (o *observer) awaitFirstFrame() {
	for deadline := time.After(time.Minute); !o.showsFirstFrame(); {
		select {
		case <-o.drawn:
		case <-deadline:
			o.t.Fatal("the watchlist did not appear")
		}
	}
}
