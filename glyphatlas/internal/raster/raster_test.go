package raster

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

const side = 24

var square = image.Rect(0, 0, side, side)

func parse(t *testing.T, data string) geom.Path {
	t.Helper()
	path, err := geom.ParsePath(data)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func filled(path geom.Path, rule style.FillRule) Figure {
	return Figure{Path: path, Transform: display.Identity, Filled: true, Rule: rule, Tolerance: 0.01}
}

func stroked(path geom.Path, pen Pen) Figure {
	return Figure{Path: path, Transform: display.Identity, Pen: pen, Tolerance: 0.01}
}

func scan(f Figure) []byte {
	var s Scanner
	s.mustLoad(f)
	return s.Scan(square)
}

func (s *Scanner) mustLoad(f Figure) {
	if err := s.Load(&f, square); err != nil {
		panic(err)
	}
}

func randomPoints(random *rand.Rand, n int) []geom.Vec {
	points := make([]geom.Vec, n)
	onGrid := random.IntN(3) == 0 // gives upright, level and coincident edges
	for i := range points {
		points[i] = geom.Vec{X: random.Float32()*(side+8) - 4, Y: random.Float32()*(side+8) - 4}
		if onGrid {
			points[i] = geom.Vec{X: float32(random.IntN(7)) * 4.5, Y: float32(random.IntN(7)) * 4.5}
		}
	}
	return points
}

// expectClose fails if any pixel differs by more than so many levels.
func expectClose(t *testing.T, got, want []byte, levels int, what any) {
	t.Helper()
	for i := range want {
		if d := int(got[i]) - int(want[i]); max(d, -d) > levels {
			t.Fatalf("pixel (%d, %d) is %d, want %d, in %v", i%side, i/side, got[i], want[i], what)
		}
	}
}

// slowFill is the coverage of polygons along 512 level lines a row. With unite
// the polygons count apart, whichever way each winds.
func slowFill(polygons [][]point, rule style.FillRule, unite bool) []byte {
	const lines = 512
	type crossing struct {
		x       float64
		winding int
	}
	var sums [side * side]float64
	for line := range side * lines {
		y := (float64(line) + 0.5) / lines
		var crossings []crossing
		for _, polygon := range polygons {
			begin := len(crossings)
			for i, a := range polygon {
				if b := polygon[(i+1)%len(polygon)]; (a.y < y) != (b.y < y) {
					crossings = append(crossings, crossing{a.x + (b.x-a.x)*(y-a.y)/(b.y-a.y), cmp.Compare(a.y, b.y)})
				}
			}
			if own := crossings[begin:]; unite && len(own) == 2 {
				own[0], own[1] = crossing{min(own[0].x, own[1].x), 1}, crossing{max(own[0].x, own[1].x), -1}
			}
		}
		slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
		winding := 0
		for i, c := range crossings {
			if winding += c.winding; winding == 0 || rule == style.EvenOdd && winding%2 == 0 {
				continue
			}
			for x := max(math.Floor(c.x), 0); x < min(crossings[i+1].x, side); x++ {
				sums[line/lines*side+int(x)] += min(x+1, crossings[i+1].x) - max(x, c.x)
			}
		}
	}
	pix := make([]byte, len(sums))
	for i, sum := range sums {
		pix[i] = byte(math.Round(sum / lines * 255))
	}
	return pix
}

func widen(points []geom.Vec) (out []point) {
	for _, p := range points {
		out = append(out, point{float64(p.X), float64(p.Y)})
	}
	return out
}

func TestFillIsTheExactAreaUnderBothRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 120 {
		points, rule := randomPoints(random, 3+i%14), style.FillRule(i%2)
		expectClose(t, scan(filled(geom.Polyline(points), rule)), slowFill([][]point{widen(points)}, rule, false), 1, points)
	}
}

func TestCrowdedFillIsSampledClosely(t *testing.T) {
	// A triangle traced over and over stays a triangle, under the even-odd rule too.
	triangle := []geom.Vec{{X: 1, Y: 2}, {X: 23, Y: 9.3}, {X: 6, Y: 21}}
	for _, times := range []int{41, 301, 2001} {
		for _, rule := range []style.FillRule{style.NonZero, style.EvenOdd} {
			expectClose(t, scan(filled(geom.Polyline(slices.Repeat(triangle, times)), rule)), scan(filled(geom.Polyline(triangle), rule)), 12, times)
		}
	}
	points := randomPoints(rand.New(rand.NewPCG(2, 2)), 400)
	expectClose(t, scan(filled(geom.Polyline(points), style.NonZero)), slowFill([][]point{widen(points)}, style.NonZero, false), 24, "400 points")
}

func disc(centre point, radius float64) (polygon []point) {
	for i := range 128 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 64)
		polygon = append(polygon, centre.add(point{cos, sin}.mul(radius)))
	}
	return polygon
}

// strokePieces returns the convex shapes whose union SVG defines a stroke to be.
func strokePieces(points []point, closed bool, pen Pen) (pieces [][]point) {
	r := pen.Width / 2
	if closed {
		points = append(points, points[0], points[1])
	}
	unit := func(a, b point) point { return b.sub(a).mul(1 / b.sub(a).length()) }
	bar := func(a, b point) []point {
		n := unit(a, b).left().mul(r)
		return []point{a.add(n), b.add(n), b.sub(n), a.sub(n)}
	}
	for i := 1; i < len(points); i++ {
		p := points[i]
		if pieces = append(pieces, bar(points[i-1], p)); i == len(points)-1 {
			break
		}
		in, out := unit(points[i-1], p), unit(p, points[i+1])
		outwards := math.Copysign(r, in.cross(out))
		from, to := p.add(in.left().mul(outwards)), p.add(out.left().mul(outwards))
		turn := math.Acos(max(-1, min(in.dot(out), 1)))
		switch {
		case pen.Join == style.JoinRound:
			sector := []point{p}
			for step := range 65 {
				sin, cos := math.Sincos(turn * float64(step) / 64)
				sector = append(sector, p.add(from.sub(p).mul(cos)).add(in.mul(r*sin)))
			}
			pieces = append(pieces, sector)
		case pen.Join == style.JoinMiter && 1/math.Cos(turn/2) <= miterLimit:
			pieces = append(pieces, []point{p, from, from.add(in.mul(r * math.Tan(turn/2))), to})
		default:
			pieces = append(pieces, []point{p, from, to})
		}
	}
	for _, end := range [][2]point{{points[1], points[0]}, {points[len(points)-2], points[len(points)-1]}} {
		p, way := end[1], unit(end[0], end[1])
		if pen.Cap == style.CapSquare && !closed {
			pieces = append(pieces, bar(p, p.add(way.mul(r))))
		} else if pen.Cap == style.CapRound && !closed {
			var half []point
			for _, q := range disc(point{}, r)[:65] {
				half = append(half, p.add(way.left().mul(q.x)).add(way.mul(q.y)))
			}
			pieces = append(pieces, half)
		}
	}
	return pieces
}

func TestStrokeIsTheUnionOfItsSegmentsJoinsAndCaps(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 108 {
		pen := Pen{0.3 + random.Float64()*random.Float64()*9, style.LineCap(i % 3), style.LineJoin(i / 3 % 3)}
		points, closed := slices.Compact(randomPoints(random, 3+random.IntN(5))), i/9%2 == 1
		if len(points) < 2 || points[0] == points[len(points)-1] {
			continue
		}
		path := geom.Polyline(points)
		if closed {
			path.Verbs = append(path.Verbs, geom.ClosePath)
		}
		levels := 1
		if pen.Cap == style.CapRound || pen.Join == style.JoinRound {
			levels = 4 // the tolerance of chords, along a pixel's diagonal
		}
		expectClose(t, scan(stroked(path, pen)), slowFill(strokePieces(widen(points), closed, pen), style.NonZero, true), levels, []any{path, pen})
	}
}

func TestFiguresThatMustLookAlike(t *testing.T) {
	fill := func(data string) Figure { return filled(parse(t, data), style.NonZero) }
	stroke := func(data string, pen Pen) Figure { return stroked(parse(t, data), pen) }
	bold := func(data string) Figure {
		f := fill(data)
		f.Pen.Width = 1.5
		return f
	}
	const circle = "M4 12A8 8 0 0 1 20 12A8 8 0 0 1 4 12Z"
	for name, pair := range map[string][2]Figure{
		"ring":               {stroke(circle, Pen{Width: 4}), fill("M2 12A1 1 0 0 1 22 12A1 1 0 0 1 2 12M6 12A1 1 0 0 0 18 12A1 1 0 0 0 6 12")},
		"butt ends of arc":   {stroke("M4 12.5A8 8 0 0 1 20 12.5", Pen{Width: 4}), fill("M2 12.5A1 1 0 0 1 22 12.5H18A1 1 0 0 0 6 12.5")},
		"pen wider than arc": {stroke("M10 12A2 2 0 0 1 14 12A2 2 0 0 1 10 12Z", Pen{Width: 12}), fill(circle)},
		"round dot":          {stroke("M12 12Z", Pen{Width: 16, Cap: style.CapRound}), fill(circle)},
		"square dot":         {stroke("M12 12h0", Pen{Width: 3, Cap: style.CapSquare}), fill("M10.5 10.5h3v3h-3")},
		"butt dot":           {stroke("M12 12h0M3 3", Pen{Width: 3}), fill("")},
		"lone move":          {stroke("M3 3", Pen{Width: 3, Cap: style.CapRound}), fill("")},
		"retraced line":      {stroke("M2 5.3H20H2H20", Pen{Width: 1}), stroke("M2 5.3H20", Pen{Width: 1})},
		"abutting halves":    {fill("M2 2H20V20ZM2 2V20H20Z"), fill("M2 2H20V20H2")},
		"quadratic":          {fill("M0 0Q12 36 24 0"), fill("M0 0C8 24 16 24 24 0")},
		"bold, clockwise":    {bold("M4 4H9V9H4Z"), fill("M3.25 3.25H9.75V9.75H3.25")},
		"bold, the other":    {bold("M4 4V9H9V4Z"), fill("M3.25 3.25H9.75V9.75H3.25")},
		"far corners":        {fill("M-1e30 -1e30H1e30V7.5H-1e30"), fill("M0 0H24V7.5H0")},
		"far end":            {stroke("M5 5L1e30 1e30", Pen{Width: 2}), stroke("M5 5L40 40", Pen{Width: 2})},
		"vast circle":        {fill("M12.5 12a4e6 4e6 0 0 1 8e6 0a4e6 4e6 0 0 1 -8e6 0"), fill("M12.5 0H24V24H12.5")},
	} {
		expectClose(t, scan(pair[0]), scan(pair[1]), 5, name)
	}
}

func TestCoverageDoesNotDependOnTheAreaScanned(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var s Scanner
	for i := range 200 {
		f := filled(geom.Polyline(randomPoints(random, 3+i*i/100)), style.FillRule(i/2%2))
		if i%2 == 0 {
			f = stroked(f.Path, Pen{Width: random.Float64() * 2, Join: style.LineJoin(i % 3)})
		}
		whole := scan(f)
		s.mustLoad(f)
		for range 4 {
			area := image.Rect(random.IntN(side), random.IntN(side), random.IntN(side), random.IntN(side))
			area.Max = area.Max.Add(image.Pt(1, 1))
			part := s.Scan(area)
			for y := range area.Dy() {
				if !bytes.Equal(part[y*area.Dx():][:area.Dx()], whole[(area.Min.Y+y)*side+area.Min.X:][:area.Dx()]) {
					t.Fatalf("figure %d: row %d of %v differs from the whole", i, y, area)
				}
			}
		}
	}
}

func TestEdgesFollowWhatIsInViewAndNotThePoints(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	noise := make([]geom.Vec, 100_000)
	for i := range noise {
		noise[i] = geom.Vec{X: float32(i) * side / 100_000, Y: 6 + 12*random.Float32()}
	}
	noise[50_100].Y = 1
	chart := stroked(geom.Polyline(noise), Pen{Width: 1})
	for name, f := range map[string]Figure{
		"dense chart": chart,
		"vast curve":  stroked(parse(t, "M5 5C1e9 -1e9 -3e38 3e38 9 9"), Pen{Width: 2, Join: style.JoinRound}),
	} {
		var s Scanner
		if s.mustLoad(f); len(s.edges.list) == 0 || len(s.edges.list) > 30*side || cap(s.contour) > 2000 {
			t.Errorf("the %s takes %d edges and room for %d vertices", name, len(s.edges.list), cap(s.contour))
		}
	}
	for _, chart.Pen.Width = range []float64{0.5, 1, 1.5} {
		pix := scan(chart)
		if spike, beside, band := pix[3*side+12], pix[3*side+10], slices.Min(pix[8*side:16*side]); spike < 100 || beside != 0 || band < 250 {
			t.Errorf("with %v the chart's spike, its surroundings and its band are %d, %d and %d", chart.Pen, spike, beside, band)
		}
	}
}

func TestThinningKeepsTheShapeOfSmoothLines(t *testing.T) {
	wave := func(count int) geom.Path {
		points := make([]geom.Vec, count+1)
		for i := range points {
			x := side * float64(i) / float64(count)
			points[i] = geom.Vec{X: float32(x), Y: float32(12 + 6*math.Sin(x/4))}
		}
		return geom.Polyline(points)
	}
	expectClose(t, scan(filled(wave(50_000), style.NonZero)), scan(filled(wave(90), style.NonZero)), 2, "the fill")
	expectClose(t, scan(stroked(wave(50_000), Pen{Width: 2})), scan(stroked(wave(90), Pen{Width: 2})), 12, "the stroke")
}

// A figure's edges are clipped differently in each block, so this checks the
// clipping against itself, on coordinates from the tiny to the vast.
func TestBlocksAgreeOnExtremeFigures(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	coordinate := func(extremes []float32) float32 {
		if random.IntN(3) == 0 {
			return extremes[random.IntN(len(extremes))] * float32(1-2*random.IntN(2))
		}
		return random.Float32() * side
	}
	var s Scanner
	for i := range 1500 {
		// Between two vast points no line has a precise place, but it must still be harmless.
		extremes, precise := []float32{0, 1e-44, 1e-7, side, 1e3, 1e5, 1e19, 3e38}, i%3 > 0
		if precise {
			extremes = extremes[:6]
		}
		path := geom.Path{Verbs: []geom.Verb{geom.MoveTo}}
		for range 4 {
			path.Verbs = append(path.Verbs, geom.Verb(random.IntN(5)))
		}
		for _, verb := range path.Verbs {
			for range verb.Points() {
				path.Points = append(path.Points, geom.Vec{X: coordinate(extremes), Y: coordinate(extremes)})
			}
		}
		f := filled(path, style.FillRule(random.IntN(2)))
		if i%2 == 0 {
			f = stroked(path, Pen{[]float64{1e-300, 1, 7}[random.IntN(3)], style.LineCap(random.IntN(3)), style.JoinRound})
		}
		if err := s.Load(&f, square.Inset(-9)); err != nil {
			t.Fatal(err)
		}
		if inSmallBlock, inLargeBlock := scan(f), s.Scan(square); precise {
			expectClose(t, inSmallBlock, inLargeBlock, 20, f)
		}
	}
}
