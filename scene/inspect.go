package scene

import (
	"image"
	"maps"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Tree returns the nodes as they are laid out.
func (s *Scene) Tree() ipc.TreeNode { return s.describe(s.root, true) }

func (s *Scene) describe(n layout.Node, displayed bool) ipc.TreeNode {
	nd, children := &s.nodes[n], s.tree.Children(n)
	var box geom.Rect
	if displayed = displayed && nd.style.Layout.Display != style.DisplayNone; displayed {
		box = s.tree.Box(n)
	}
	described := ipc.TreeNode{
		ID: nd.name, Node: nd.id, X: box.X.Pixels(), Y: box.Y.Pixels(), Width: box.W.Pixels(), Height: box.H.Pixels(),
		Text: nd.text, Children: make([]ipc.TreeNode, len(children)),
	}
	for i, child := range children {
		described.Children[i] = s.describe(child, displayed)
	}
	return described
}

// Cold returns a scene with the same state and nothing derived from it. Its
// caches are private, so its first frame is what every frame of s must equal.
// The caller closes the scene, and then atlas, which is a new one.
func (s *Scene) Cold(atlas *glyphatlas.Atlas) *Scene {
	options := s.options
	options.Fonts, options.Atlas, options.Send = options.Fonts.Private(), atlas, func(ipc.Message) {}
	cold := New(options)
	cold.window, cold.serial, cold.names.tokens = s.window, s.serial, maps.Clone(s.names.tokens)
	cold.scale, cold.size, cold.pixels, cold.dark = s.scale, s.size, s.pixels, s.dark
	cold.views.retheme = true

	pictures := map[*picture]*picture{}
	for p := range s.images.live {
		pictures[p] = &picture{size: p.size}
		if p.bitmap != nil {
			pictures[p].pixels().Write(image.Rectangle{Max: p.size}, p.bitmap.Level(p.size).Pix)
		}
	}
	for _, w := range s.images.writes {
		if w.picture = pictures[w.picture]; w.picture != nil {
			cold.images.writes = append(cold.images.writes, w)
		}
	}
	cold.root = cold.copyOf(s, s.root, pictures)
	cold.touch(cold.root, attached)
	return cold
}

// copyOf makes a node with the state of one in another scene, and all below it.
func (s *Scene) copyOf(from *Scene, original layout.Node, pictures map[*picture]*picture) layout.Node {
	source := &from.nodes[original]
	n := s.newNode(source.id, source.kind, source.declared)
	nd := &s.nodes[n]
	nd.name, nd.text, nd.events = source.name, source.text, source.events
	if source.extra != nil {
		nd.extra = &extra{spans: source.extra.spans, path: source.extra.path, picture: pictures[source.extra.picture]}
		s.images.ref(nd.extra.picture)
	}
	for _, child := range from.tree.Children(original) {
		s.tree.Append(n, s.copyOf(from, child, pictures))
	}
	return n
}
