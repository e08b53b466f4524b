package widget_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
)

func TestAChartIsReadByKeysAndPointer(t *testing.T) {
	show(t, func(r rig) {
		chart := r.FindRole(ui.RoleChart, "Load")
		r.want("description", chart.Semantics().Description, "a: from 1 to 5, last 5; b: from 7 to 9, last 9")
		reading := func() string { return r.FindRole(ui.RoleStatus, "").Text() }
		chart.TabTo()
		follow(r, reading, after("t2 a 5", "left"), after("t1 b 9", "left"), after("t0 a 1 b 7", "left", "left"), after("t2 a 5", "end"))
		chart.Click()
		r.want("clicked", reading(), "t1 b 9")
		chart.Drag(-300, 0)
		r.want("dragged", reading(), "t0 a 1 b 7")
		r.Press("tab")
		r.want("readings after the focus has left", len(r.All(ui.RoleStatus)), 0)
	}, widget.Chart{
		Label: "Load", FormatX: func(i int) string { return fmt.Sprint("t", i) },
		Series: []widget.Series{{Name: "a", Values: []float64{1, math.NaN(), 5}}, {Name: "b", Values: []float64{7, 9}}},
	}, next)
}

func TestAChartsGridIsAtRoundNumbers(t *testing.T) {
	for _, c := range []struct {
		values []float64
		want   string
	}{
		{[]float64{3, 97}, "[100 50 0]"},
		{[]float64{0.11, 0.42}, "[0.5 0.4 0.3 0.2 0.1]"},
		{[]float64{-7, 3, math.Inf(1)}, "[5 0 -5 -10]"},
		{[]float64{5, 5}, "[6 5.5 5 4.5 4]"},
		{[]float64{1000000.1, 1000000.4}, "[1000000.4 1000000.3 1000000.2 1000000.1]"},
		{[]float64{-1.7e308, 1.7e308}, "[1.7e+308 -1.7e+308]"},
		{nil, "[1 0.5 0]"},
	} {
		show(t, func(r rig) { r.want(fmt.Sprint(c.values), fmt.Sprint(r.Texts()), c.want) }, widget.Chart{Series: []widget.Series{{Values: c.values}}})
	}
}

func TestAChartNamesOnlyThePlacesThatHaveRoom(t *testing.T) {
	show(t, func(r rig) {
		for width, want := range map[float64]int{400: 5, 250: 3, 170: 2, 100: 1} {
			r.Resize(width, 300)
			names, end := r.Texts()[3:], 0.0 // after the grid's
			for _, name := range names {
				box := r.Find(name).Bounds()
				r.want(name+" is clear of the one before", box.X > end, true)
				end = box.X + box.Width
			}
			r.want("names", len(names), want)
		}
	}, widget.Chart{Series: []widget.Series{{Values: slices.Repeat([]float64{0, 1}, 30)}}, FormatX: func(i int) string { return fmt.Sprintf("09:%02d", i) }})
}

func TestALongLineIsThinnedButKeepsItsSpikesAndGaps(t *testing.T) {
	values := make([]float64, 1_000_000)
	line := ui.Of(widget.Sparkline{Label: "Signal"})
	showing(t, func() []ui.Child { return []ui.Child{line.Size(102, 52).Background(ui.RGB(0xffffff))} }, func(r rig) {
		values[205_001] = 1
		for i := 600_000; i < 800_000; i++ {
			values[i] = math.NaN()
		}
		work := r.Measure(func() {
			line = ui.Of(widget.Sparkline{Label: "Signal", Values: values, Color: ui.RGB(0)})
			r.page.Notify()
		})
		if work.BytesSent > 20_000 {
			t.Errorf("a million values cost %d bytes", work.BytesSent)
		}
		picture := r.Find("Signal").Screenshot()
		inked := func(x, y int) bool { return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y < 128 }
		r.want("the spike, beside it, the floor and the gap", []bool{inked(21, 3), inked(30, 3), inked(40, 50), inked(70, 50)}, []bool{true, false, true, false})
	})
}
