package uitest_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

// view renders with a function.
type view struct {
	ui.Base
	render func() ui.Child
}

func (v *view) Render() ui.Child { return v.render() }

var small = uitest.Size(200, 120)

// witness takes the failures of a test that is meant to fail.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Failed() bool                      { return w.failures != nil }
func (w *witness) Error(args ...any)                 { w.failures = append(w.failures, fmt.Sprint(args...)) }
func (w *witness) Errorf(format string, args ...any) { w.Error(fmt.Sprintf(format, args...)) }
func (w *witness) Fatalf(format string, args ...any) { w.Fatal(fmt.Sprintf(format, args...)) }

func (w *witness) Fatal(args ...any) {
	w.Error(args...)
	runtime.Goexit()
}

func (w *witness) watch(test func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		test()
	}()
	<-done
}

// failures returns what a test of root would report.
func failures(t *testing.T, root ui.Child, test func(*uitest.Harness), options ...uitest.Option) string {
	w := &witness{}
	synctest.Test(t, func(t *testing.T) {
		w.TB = t
		w.watch(func() { test(uitest.New(w, root, append(options, small)...)) })
	})
	return strings.Join(w.failures, "\n")
}

func TestWhatAUserCouldNotDoFailsAndSaysWhy(t *testing.T) {
	save := ui.Text("Save").Role(ui.RoleButton).OnClick(func() {})
	click := func(h *uitest.Harness) { h.Find("Save").Click() }
	for want, c := range map[string]struct {
		root ui.Child
		test func(*uitest.Harness)
	}{
		"found no label or text \"Sav\" in:\n  button text \"Save\"": {ui.Row(save), func(h *uitest.Harness) { h.Find("Sav") }},
		"found 2, marked * in:\n* button":                            {ui.Row(save, save), click},
		`button text "Save" (hidden)`:                                {ui.Row(save.Invisible()), click},
		"it is covered by #veil":                                     {ui.Row(save, ui.Box().Absolute().Inset(0).Name("veil")), click},
		"an opacity of 0":                                            {ui.Row(save.Opacity(0)), click},
		"a click does not give":                                      {ui.Row(save), func(h *uitest.Harness) { h.Find("Save").Type("a") }},
		"Tab never reaches":                                          {ui.Row(save, ui.Editor("")), func(h *uitest.Harness) { h.Find("Save").TabTo() }},
		`no window has the title "Help"`:                             {save, func(h *uitest.Harness) { h.Window("Help") }},
		"entr":                                                       {save, func(h *uitest.Harness) { h.Press("entr") }},
		"duplicate key 1":                                            {ui.Row(save.Key(1), save.Key(1)), func(*uitest.Harness) {}},
		"view: panic in Render":                                      {ui.Row(&view{}), func(*uitest.Harness) {}},
		"UITEST_UPDATE=1":                                            {save, func(h *uitest.Harness) { h.Golden("absent") }},
	} {
		t.Setenv("UITEST_UPDATE", "")
		if got := failures(t, c.root, c.test); !strings.Contains(got, want) {
			t.Errorf("reported %q, want %q", got, want)
		}
	}
}

func TestItNeedsAFakeClock(t *testing.T) {
	w := &witness{TB: t}
	if w.watch(func() { uitest.New(w, ui.Box()) }); len(w.failures) != 1 || !strings.Contains(w.failures[0], "synctest.Test") {
		t.Errorf("reported %q", w.failures)
	}
}

func TestAMissedNotifyFailsTheTest(t *testing.T) {
	for want, options := range map[string][]uitest.Option{
		`view > view: it changed without Notify: the text "0" is now "1"`: nil,
		"": {uitest.NoNotifyCheck()},
	} {
		count := 0
		label := &view{render: func() ui.Child { return ui.Textf("%d", count) }}
		root := &view{render: func() ui.Child { return ui.Row(label, ui.Text("Add").OnClick(func() { count++ })) }}
		if got := failures(t, root, func(h *uitest.Harness) { h.Find("Add").Click() }, options...); got != want {
			t.Errorf("reported %q, want %q", got, want)
		}
	}
}

func TestAPathWithNaNIsNoMissedNotify(t *testing.T) {
	points := []ui.Vec{{}, {X: 1}}
	root := &view{render: func() ui.Child {
		return ui.Row(ui.Path(ui.Polyline(points), ui.ViewBox{}), ui.Text("Add").OnClick(func() { points[1].Y = float32(math.NaN()) }))
	}}
	var reported []error
	collect := uitest.OnError(func(err error) { reported = append(reported, err) })
	failures(t, root, func(h *uitest.Harness) { h.Find("Add").Click() }, collect)
	if len(reported) != 1 || !strings.Contains(reported[0].Error(), "must be finite") {
		t.Errorf("reported %v", reported)
	}
}

func TestAGoldenImageCatchesOnePixel(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", t.TempDir())
	golden := func(h *uitest.Harness) { h.Golden("dot") }
	dot := func(x float32) ui.Child { return ui.Box(ui.Box().Size(1, 1).MarginLeft(x).Background(ui.RGB(0))) }
	t.Setenv("UITEST_UPDATE", "1")
	written := failures(t, dot(5), golden)
	t.Setenv("UITEST_UPDATE", "")
	if _, err := os.Stat("testdata/dot.png"); err != nil {
		t.Fatal(written, err)
	}
	if same, moved := failures(t, dot(5), golden), failures(t, dot(6), golden); same != "" || !strings.Contains(moved, "testdata/dot.png") {
		t.Errorf("the same picture gave %q, and another %q", same, moved)
	}
}

func TestThePointerReachesHandlersAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1, 1.5} {
		synctest.Test(t, func(t *testing.T) {
			var heard []string
			hear := func(what string) func() { return func() { heard = append(heard, what) } }
			h := uitest.New(t, ui.Column(
				ui.Box().Height(500).Shrink(0),
				ui.Text("Far").Size(60, 20).Shrink(0).OnEnter(hear("enter")).OnLeave(hear("leave")).OnDoubleClick(hear("double")).
					OnClickAt(func(e ui.Event) { hear(fmt.Sprint("click ", e.Mods))() }).OnContextClick(func(ui.Event) { hear("context")() }),
				ui.Text("Grip").Shrink(0).OnDragEnd(func(e ui.Event) { hear(fmt.Sprint("drag ", e.DX, e.DY))() }),
			).ScrollY(), small, uitest.Scale(scale))
			far := h.Find("Far")
			if far.Visible() {
				t.Error("what is scrolled away is visible")
			}
			far.Click()
			h.Holding(ui.Shift, far.Click)
			far.DoubleClick()
			far.ContextClick()
			h.Leave()
			h.Find("Grip").Drag(20, -4)
			if got, want := strings.Join(heard, ", "), "enter, click 0, click 1, click 0, click 0, double, context, leave, drag 20 -4"; got != want {
				t.Errorf("at scale %v: %s, want %s", scale, got, want)
			}
			if got, want := far.Screenshot().Rect.Size(), image.Pt(int(60*scale), int(20*scale)); got != want {
				t.Errorf("a screenshot of the node is %v, want %v", got, want)
			}
		})
	}
}

func TestTheKeyboardAndTheClipboard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, ui.Column(ui.Editor("").Label("From"), ui.Editor("").Label("To")), small)
		h.Find("From").TabTo()
		h.Type("Zoë 12")
		h.Press("backspace", "shift+a", "ctrl+a", "ctrl+c", "tab")
		copied := h.Clipboard()
		h.SetClipboard("pasted")
		h.Press("ctrl+v")
		if focus := h.Focus(); copied != "Zoë 1A" || focus.Label() != "To" || focus.Value() != "pasted" {
			t.Errorf("copied %q in:\n%s", copied, h.Tree())
		}
	})
}

func TestANodeFollowsItsElement(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		names := []string{"a", "b"}
		root := &view{render: func() ui.Child {
			return ui.Column(ui.Each(names, func(name string) ui.Element {
				return ui.Row(ui.Text(name), ui.Text("x")).Key(name).Role(ui.RoleRow).Height(20).Is(ui.StateSelected, name == names[0])
			})...)
		}}
		h := uitest.New(t, root, small)
		a, b := h.Find("a").Closest(ui.RoleRow), h.All(ui.RoleRow)[1]
		root.Update(func() { names = names[1:] })
		h.Settle()
		root.Update(func() { names = append(names, "c") }) // which takes the ids of a
		if a.Exists() || b.Bounds().Y != 0 || !b.Is(ui.StateSelected) || b.Text() != "b x" || !slices.Equal(h.Texts(), []string{"b", "x", "c", "x"}) {
			t.Errorf("the window holds:\n%s", h.Tree())
		}
	})
}

func TestTimeSchemeAndWindows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		window := ui.Window{Title: "Main", Width: 200, Height: 120, Theme: ui.Theme{"ground": {Light: ui.RGB(0xffffff), Dark: ui.RGB(0x102030)}}}
		h := uitest.New(t, &view{render: func() ui.Child {
			return ui.Box(ui.Box(ui.Text("Help"), ui.Tooltip(ui.Text("Tip"))).Size(50, 20)).Background(ui.Token("ground"))
		}}, uitest.Window(window))

		h.Find("Help").Hover()
		early := h.Has("Tip")
		if h.Advance(time.Second); early || !h.Has("Tip") {
			t.Errorf("the tooltip shows %v at once, and %v after a second", early, h.Has("Tip"))
		}
		if work := h.Measure(func() { h.Advance(time.Hour) }); work != (uitest.Work{}) {
			t.Errorf("an idle hour cost %+v", work)
		}
		work := h.Measure(func() { h.SetScheme(ui.SchemeDark) })
		if got := h.Screenshot().RGBAAt(199, 119); got != (color.RGBA{0x10, 0x20, 0x30, 0xff}) || work.Renders != 0 {
			t.Errorf("the dark scheme shows %v, at a cost of %+v", got, work)
		}

		h.App().Open(ui.Window{Title: "Other", Width: 50, Height: 50}, ui.Text("Two"))
		other := h.Window("Other")
		other.Resize(80, 40)
		if got := other.Find("Two").Bounds(); got != (uitest.Rect{Width: 80, Height: 40}) || h.Has("Two") {
			t.Errorf("the other window's root is at %+v", got)
		}
		if other.RequestClose(); !other.Closed() || !slices.Equal(h.Titles(), []string{"Main"}) {
			t.Errorf("the windows are %q", h.Titles())
		}
	})
}
