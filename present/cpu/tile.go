package cpu

import "math"

// notchTile holds a notch's values on a grid of pixel centres, whose rows are
// computed on first use. Cards of one style share a tile between all their
// corners. A wide blur changes slowly, so its grid is coarse, and its cost per
// pixel is that of a narrow one.
type notchTile struct {
	notch
	origin, step float64 // the first node, and the distance between nodes
	width        int
	values       []float32
	known        []bool // by row
}

// nodesPerReach keeps the error of interpolating below half a level.
const nodesPerReach = 16

func (t *notchTile) row(j int) []float32 {
	row := t.values[j*t.width:][:t.width]
	if !t.known[j] {
		t.known[j] = true
		for i := range row {
			row[i] = t.at(t.origin+float64(i)*t.step, t.origin+float64(j)*t.step)
		}
	}
	return row
}

// sample interpolates at a point that the notch's blur reaches.
func (t *notchTile) sample(u, v float64) float32 {
	x, y := (u-t.origin)/t.step, (v-t.origin)/t.step
	i, j := int(x), int(y)
	above, below, across := t.row(j)[i:], t.row(j + 1)[i:], float32(x-float64(i))
	a, b := above[0]+(above[1]-above[0])*across, below[0]+(below[1]-below[0])*across
	return a + (b-a)*float32(y-float64(j))
}

// notchCache keeps the tiles last used.
type notchCache struct{ recent[notchTile] }

// These bound a canvas's tiles to 1 MB. A larger notch is computed pixel by pixel.
const (
	maxTiles    = 16
	maxTileSide = 128
)

// tile returns nil if n is too large to keep.
func (c *notchCache) tile(n notch) *notchTile {
	origin, step := -math.Ceil(n.reach)-0.5, max(math.Floor(n.reach/nodesPerReach), 1)
	width, height := (n.ru+n.reach-origin)/step+3, (n.rv+n.reach-origin)/step+3
	if !(width <= maxTileSide && height <= maxTileSide) {
		return nil
	}
	t, found := c.promote(maxTiles, func(t *notchTile) bool { return t.notch == n })
	if !found {
		*t = notchTile{n, origin, step, int(width), resized(t.values, maxTileSide*maxTileSide), resized(t.known, maxTileSide)}
		clear(t.known)
	}
	return t
}
