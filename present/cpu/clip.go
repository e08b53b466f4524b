package cpu

import (
	"image"

	"github.com/compositord/compositord/present/display"
)

// clipper applies a chain of clips after the fact: it saves the pixels that the
// chain does not wholly cover, lets a primitive be drawn, and mixes them back.
// For source-over that equals scaling the source, and nothing else needs to
// know about clips.
type clipper struct {
	chain []outline
	rows  []savedRow
	saved []uint32
}

type savedRow struct {
	y int
	x span
}

// load takes those clips of the chain that begins at index which matter within bounds.
func (c *clipper) load(plan *display.Plan, index int32, bounds image.Rectangle) {
	c.chain = c.chain[:0]
	for index != display.NoClip {
		clip := &plan.Clips[index]
		space := &plan.Spaces[clip.Space]
		var o outline
		if o.init(&clip.Shape, space, clip.Shape.Rect); !o.holds(bounds) {
			c.chain = append(c.chain, o)
		}
		index = space.Clip
	}
}

func (c *clipper) save(target *surface, bounds image.Rectangle) {
	if len(c.chain) > 0 {
		c.saveRows(target, bounds)
	}
}

func (c *clipper) saveRows(target *surface, bounds image.Rectangle) {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		inside := columns(bounds)
		for i := range c.chain {
			_, solid := c.chain[i].spans(y)
			inside = solid.within(inside)
		}
		left, right := columns(bounds).around(inside)
		for _, x := range [...]span{left, right} {
			if x.len() > 0 {
				c.rows = append(c.rows, savedRow{y, x})
				c.saved = append(c.saved, target.row(y, x)...)
			}
		}
	}
}

// restore stops early if the plan is given up, since under a long chain one primitive may take minutes.
func (c *clipper) restore(target *surface, plan *display.Plan) {
	saved := c.saved
	for _, row := range c.rows {
		if plan.Spend(row.x.len()*len(c.chain)) != nil {
			break
		}
		pixels := target.row(row.y, row.x)
		for i, drawn := range pixels {
			if drawn == saved[i] {
				continue
			}
			coverage := 1.0
			for j := 0; j < len(c.chain) && coverage > 0; j++ {
				clip := &c.chain[j]
				coverage *= clip.cover(clip.local(row.x.lo+i, row.y))
			}
			pixels[i] = mix(saved[i], drawn, level(coverage))
		}
		saved = saved[len(pixels):]
	}
	c.rows, c.saved = c.rows[:0], c.saved[:0]
}
