package display

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMovesEqualCopiesFromTheFrameBefore(t *testing.T) {
	random, size := rand.New(rand.NewPCG(1, 2)), image.Pt(23, 31)
	p, turns := NewPixels(size, nil), 0
	for range 2000 {
		var before [][]uint32
		for y := range size.Y {
			for x := range size.X {
				p.Row(y)[x] = random.Uint32()
			}
			before = append(before, slices.Clone(p.Row(y)))
		}
		to := image.Rect(random.IntN(4), random.IntN(4), size.X-random.IntN(4), size.Y-random.IntN(4))
		m, top := Move{To: to, By: image.Pt(random.IntN(5)/4*(random.IntN(9)-4), random.IntN(21)-10)}.Within(p.Bounds()), p.top
		if p.Move(m); p.top != top {
			turns++
		}
		for y := range size.Y {
			for x, got := range p.Row(y) {
				from := image.Pt(x, y)
				if from.In(m.To) {
					from = from.Sub(m.By)
				}
				if got != before[from.Y][from.X] {
					t.Fatalf("after %+v, the pixel at %d, %d is not the one that was at %v", m, x, y, from)
				}
			}
		}
	}
	if turns < 500 || turns > 1500 {
		t.Errorf("%d of the moves turned the ring; want both kinds", turns)
	}
}
