package ipc

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// maxDeclarations is more than every property in every state. It is a bound of
// its own because a declaration is much larger in memory than on the wire.
const maxDeclarations = 4096

func (c *coder) declarations(all *[]property.Declaration) {
	n := c.count(len(*all), 1)
	if !c.reading {
		for _, d := range *all {
			c.buf = property.AppendDeclaration(c.buf, d)
		}
		return
	}
	if n > maxDeclarations {
		c.fail(fmt.Errorf("a style has %d declarations; the most is %d", n, maxDeclarations))
	}
	for *all = (*all)[:0]; len(*all) < n && c.err == nil; {
		d, rest, err := property.ReadDeclaration(c.buf)
		if c.buf = rest; err != nil {
			c.fail(err)
		}
		*all = append(*all, d)
	}
}

func (c *coder) color(v *style.Color) {
	for _, channel := range [...]*uint8{&v.R, &v.G, &v.B, &v.A} {
		octet(c, channel)
	}
	c.string(&v.Token)
}

func (c *coder) pixel(v *image.Point) {
	signed(c, &v.X)
	signed(c, &v.Y)
}

func (c *coder) path(path *geom.Path, view *geom.ViewBox) {
	for _, v := range [...]*float32{&view.X, &view.Y, &view.W, &view.H} {
		c.float(v)
	}
	list(c, &path.Verbs, 1)
	for i := range path.Verbs {
		octet(c, &path.Verbs[i])
	}
	list(c, &path.Points, 8)
	for i := range path.Points {
		c.float(&path.Points[i].X)
		c.float(&path.Points[i].Y)
	}
}
