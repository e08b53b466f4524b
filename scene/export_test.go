package scene

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/scene/scroll"
)

// Unseen is what a frame decides besides its pixels.
type Unseen struct {
	// Targets holds what the pointer would find, at places all over the window.
	Targets [31][31]ipc.NodeID
	// Ranges says how far each displayed scroller can go.
	Ranges map[ipc.NodeID]string
}

func (s *Scene) Unseen() Unseen {
	u := Unseen{Ranges: map[ipc.NodeID]string{}}
	for y, row := range u.Targets {
		for x := range row {
			if v := s.views.top.hit(image.Pt(x*s.pixels.X/len(row), y*s.pixels.Y/len(u.Targets))); v != nil {
				u.Targets[y][x] = v.id
			}
		}
	}
	for n, nd := range s.nodes {
		if sc := nd.peek().scroller; sc != nil && s.displayed(layout.Node(n)) {
			u.Ranges[nd.id] = fmt.Sprint(sc.Range(scroll.X), sc.Range(scroll.Y))
		}
	}
	return u
}

func (c *Cold) Unseen() Unseen { return c.scene.Unseen() }

// Without runs f, in which reading any of some nodes panics.
func (s *Scene) Without(ids []ipc.NodeID, f func()) {
	for _, id := range ids {
		n := s.names.nodes.get(id)
		defer func(nd *node) { s.nodes[n] = nd }(s.nodes[n])
		s.nodes[n] = nil
	}
	f()
}
