package fonts

import (
	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomediumitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/gomonobolditalic"
	"golang.org/x/image/font/gofont/gomonoitalic"
	"golang.org/x/image/font/gofont/goregular"
)

// The embedded families. They hide installed copies, which might be damaged.
const (
	goSans = "go"
	goMono = "gomono"
)

func (c *Catalog) addEmbedded() {
	c.families[goSans], c.families[goMono] = &family{name: goSans}, &family{name: goMono}
	add := func(name string, weight float32, upright, italic []byte) {
		for i, data := range [][]byte{upright, italic} {
			c.families[name].files = append(c.families[name].files, &file{
				source:    source{path: name, data: data},
				minWeight: weight, maxWeight: weight, stretch: font.StretchNormal, italic: i == 1,
			})
		}
	}
	add(goSans, 400, goregular.TTF, goitalic.TTF)
	add(goSans, 500, gomedium.TTF, gomediumitalic.TTF)
	add(goSans, 700, gobold.TTF, gobolditalic.TTF)
	add(goMono, 400, gomono.TTF, gomonoitalic.TTF)
	add(goMono, 700, gomonobold.TTF, gomonobolditalic.TTF)
}
