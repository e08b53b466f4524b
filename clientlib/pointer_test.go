package clientlib_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

// trial is a view under test, with a log for its handlers.
type trial struct {
	ui.Base
	*uitest.Harness
	t      *testing.T
	render func() ui.Child
	log    []string
}

// try runs a test that shows something in a window of 200 by 200.
func try(t *testing.T, test func(*trial)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(&trial{t: t}) })
}

func (r *trial) Render() ui.Child { return r.render() }

func (r *trial) show(render func() ui.Child, options ...uitest.Option) {
	r.render = render
	r.Harness = uitest.New(r.t, r, append([]uitest.Option{uitest.Size(200, 200)}, options...)...)
}

// change applies an edit to what the view renders.
func (r *trial) change(edit func()) uitest.Work { return r.Measure(func() { edit(); r.Notify() }) }

func (r *trial) note(format string, args ...any) { r.log = append(r.log, fmt.Sprintf(format, args...)) }
func (r *trial) noting(word string) func()       { return func() { r.note("%s", word) } }

// heard checks the log, and clears it.
func (r *trial) heard(want string) {
	r.t.Helper()
	r.Settle()
	if got := strings.Join(r.log, ", "); got != want {
		r.t.Errorf("the handlers heard %q, want %q", got, want)
	}
	r.log = nil
}

func (r *trial) equal(what string, got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (r *trial) pixel(x, y int) color.RGBA { return r.Screenshot().RGBAAt(x, y) }

// busy keeps the app from running for a while.
func (r *trial) busy(d time.Duration) { r.App().Update(func() { time.Sleep(d) }) }

// rests checks that the app and its window soon do nothing at all.
func (r *trial) rests() {
	r.t.Helper()
	r.Advance(20 * time.Second)
	if work := r.Measure(func() { r.Advance(time.Minute) }); work != (uitest.Work{}) {
		r.t.Errorf("at rest it does %+v", work)
	}
	stats, err := r.App().Stats(r.t.Context())
	if err != nil || stats.Windows[0].Animating != 0 {
		r.t.Errorf("at rest it has %+v, %v", stats.Windows, err)
	}
}

var (
	red, blue, white       = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}, color.RGBA{255, 255, 255, 255}
	inRed, inBlue, inGreen = ui.Style{}.Background(ui.RGB(0xff0000)), ui.Style{}.Background(ui.RGB(0x0000ff)), ui.Style{}.Background(ui.RGB(0x00ff00))
)

func TestEveryPointerEventReachesItsHandler(t *testing.T) {
	try(t, func(r *trial) {
		at := func(name string) func(ui.Event) {
			return func(e ui.Event) { r.note("%s %.0f,%.0f by %.0f,%.0f", name, e.X, e.Y, e.DX, e.DY) }
		}
		r.show(func() ui.Child {
			return ui.Row(
				ui.Box().Name("click").Size(40, 40).OnClick(r.noting("click")).OnDoubleClick(r.noting("double")).OnContextClick(at("menu")),
				ui.Box().Name("drag").Size(40, 40).OnDragStart(at("start")).OnDragEnd(at("end")).OnClick(r.noting("no drag")),
				ui.Box().Name("hover").Size(40, 40).OnEnter(r.noting("enter")).OnLeave(r.noting("leave")).OnWheel(at("wheel")),
			)
		})
		r.FindName("click").DoubleClick()
		r.FindName("click").ContextClick()
		r.heard("click, click, double, menu 20,20 by 0,0")
		r.FindName("drag").Drag(100, 120)
		r.heard("start 20,20 by 0,0, end 120,140 by 100,120")
		r.FindName("hover").Scroll(0, 96)
		r.Leave()
		r.heard("enter, wheel 20,20 by 0,96, leave")
	})
}

func TestEventsBubbleAndRespectClipsTransformsAndDisabling(t *testing.T) {
	try(t, func(r *trial) {
		r.show(func() ui.Child {
			return ui.Column(
				ui.Box(ui.Text("plain")).Height(40),
				ui.Box().Height(40).OnClickAt(func(e ui.Event) { r.note("inner %d", e.Mods); e.Pass() }),
				ui.Box(ui.Box().Size(40, 40).Shrink(0).Translate(80, 0).OnClick(r.noting("moved"))).Size(100, 40).Clip(),
				ui.Box().Height(40).OnClick(r.noting("disabled")).Disable(true),
			).OnClick(r.noting("outer"))
		})
		r.Find("plain").Click()
		r.Holding(ui.Control, func() { r.ClickAt(9, 50) })
		r.heard("outer, inner 2, outer")
		for _, x := range []float64{10, 90, 110} {
			r.ClickAt(x, 100)
		}
		r.heard("outer, moved, outer")
		r.ClickAt(9, 140)
		r.heard("")
	})
}

func TestStateStylesRenderNothing(t *testing.T) {
	try(t, func(r *trial) {
		disabled := false
		r.show(func() ui.Child {
			return ui.Box().Focusable().Disable(disabled).Focus(inGreen).Hover(inRed).Pressed(inBlue).Disabled(ui.Style{}.Background(ui.RGB(0)))
		})
		work := r.Measure(func() {
			r.MoveTo(9, 9)
			r.equal("hovered", r.pixel(9, 9), red)
			r.Down()
			r.equal("pressed", r.pixel(9, 9), blue)
			r.Up()
			r.Leave()
			r.equal("focused", r.pixel(9, 9).G, 255)
		})
		r.equal("the renders", work.Renders, 0)
		r.change(func() { disabled = true })
		r.equal("disabled", r.pixel(9, 9), color.RGBA{A: 255})
	})
}

func TestEventsForRemovedElementsReachNoOther(t *testing.T) {
	try(t, func(r *trial) {
		generation := 0
		r.show(func() ui.Child {
			return ui.Box(ui.Box().Key(generation).Grow(1).OnClick(r.noting(fmt.Sprint("click ", generation))).
				OnDragEnd(func(ui.Event) { r.note("drop") }))
		})
		r.MoveTo(9, 9)
		r.Down()
		// Two changes, so that the first element's id is used again.
		r.change(func() { generation++ })
		r.change(func() { generation++ })
		r.Up()
		r.heard("")
		r.rests()
	})
}

func TestAViewAdaptsToTheRoomThatItGets(t *testing.T) {
	try(t, func(r *trial) {
		room := 0.0
		r.show(func() ui.Child {
			return ui.Box(ui.Textf("%g", room)).OnResize(func(width, _ float64) { room = width; r.note("%g", width) })
		})
		r.Resize(120, 90)
		r.heard("200, 120")
		r.Find("120")
		r.equal("the window's height", r.Harness.Surface().State().Height, 90)
	})
}
