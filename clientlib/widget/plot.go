package widget

import (
	"math"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/layout/geom"
)

// plot maps values to a unit square, with y downwards.
type plot struct {
	low, high float64
	count     int // of places along x
}

// maxBuckets bounds a line's points, at two to a bucket. It is about the pixels across a wide chart.
const maxBuckets = 1024

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// plotOf returns the plot that just holds some series. A flat line lies in its middle.
func plotOf(series ...[]float64) plot {
	p := plot{low: math.Inf(1), high: math.Inf(-1)}
	for _, values := range series {
		p.count = max(p.count, len(values))
		for _, v := range values {
			if finite(v) {
				p.low, p.high = min(p.low, v), max(p.high, v)
			}
		}
	}
	switch {
	case p.low > p.high:
		p.low, p.high = 0, 1
	case p.low == p.high:
		margin := max(math.Abs(p.low)/100, 1)
		p.low, p.high = p.low-margin, p.high+margin
	}
	return p
}

func (p plot) x(index int) float32 {
	if p.count < 2 {
		return 0.5
	}
	return float32(index) / float32(p.count-1)
}

func (p plot) y(value float64) float32 { return float32(1 - fraction(value/2, p.low/2, p.high/2)) }

// ticks widens p to round numbers, and returns those that it spans, from the top.
func (p *plot) ticks() []float64 {
	const intervals = 4
	rough := p.high/intervals - p.low/intervals
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range [...]float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	first, last := math.Floor(p.low/step), math.Ceil(p.high/step)
	if !finite(first*step) || !finite(last*step) || !(last-first <= 2*intervals) {
		return []float64{p.high, p.low}
	}
	ticks := make([]float64, int(last-first)+1)
	for i := range ticks {
		ticks[i] = multiple(0, step, last-float64(i))
	}
	p.low, p.high = ticks[len(ticks)-1], ticks[0]
	return ticks
}

// runs returns the points of each stretch of finite values. Of a long series it
// keeps the least and the greatest of each bucket, so no spike is lost.
func (p plot) runs(values []float64) (runs [][]ui.Vec) {
	bucket := (p.count + maxBuckets - 1) / maxBuckets
	var run []ui.Vec
	for start := 0; start < len(values); start += bucket {
		least, most := -1, -1
		for i := start; i < min(start+bucket, len(values)); i++ {
			if !finite(values[i]) {
				continue
			}
			if least < 0 || values[i] < values[least] {
				least = i
			}
			if most < 0 || values[i] > values[most] {
				most = i
			}
		}
		if least < 0 {
			if run != nil {
				runs, run = append(runs, run), nil
			}
			continue
		}
		for _, i := range slices.Compact([]int{min(least, most), max(least, most)}) {
			run = append(run, ui.Vec{X: p.x(i), Y: p.y(values[i])})
		}
	}
	if run != nil {
		runs = append(runs, run)
	}
	return runs
}

var layerLook = ui.Style{}.Absolute().Left(0).Top(0).WidthPercent(100).HeightPercent(100).Fit(ui.FitFill)

// draw returns the line of a series and, if filled, the area below it.
func (p plot) draw(values []float64, color ui.Color, width float32, filled bool) (area, line ui.Child) {
	var under, along ui.Outline
	for _, run := range p.runs(values) {
		if len(run) == 1 {
			run = append(run, run[0]) // a dot
		}
		trace(&along, run)
		if filled {
			trace(&under, append(run, ui.Vec{X: run[len(run)-1].X, Y: 1}, ui.Vec{X: run[0].X, Y: 1}))
		}
	}
	if color == (ui.Color{}) {
		color = theme.Accent
	}
	unit := ui.ViewBox{W: 1, H: 1}
	return ui.If(filled, ui.Path(under, unit).Apply(layerLook).Fill(color).Opacity(0.12)),
		ui.Path(along, unit).Apply(layerLook).Fill(ui.Transparent).Stroke(width, color).RoundStroke()
}

func trace(o *ui.Outline, points []ui.Vec) {
	o.Verbs = append(o.Verbs, geom.MoveTo)
	for range points[1:] {
		o.Verbs = append(o.Verbs, geom.LineTo)
	}
	o.Points = append(o.Points, points...)
}
