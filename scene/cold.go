package scene

import (
	"image"
	"maps"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Cold is a scene's state with nothing derived from it. Its caches are private,
// so its frame is what every frame of the original must equal.
type Cold struct {
	scene *Scene
	atlas *glyphatlas.Atlas
}

// List lays the state out and returns its display list, with the window's size.
// It shares nothing that changes with the original. stint may be nil.
func (c *Cold) List(stint *quota.Stint) (*display.List, image.Point, error) {
	c.scene.SetStint(stint)
	err := c.scene.build()
	c.scene.images.finishUpdate()
	return &c.scene.views.draft.List, c.scene.pixels, err
}

// Tree returns the nodes as List has laid them out.
func (c *Cold) Tree() ipc.TreeNode { return c.scene.Tree() }

// Close frees what List has made.
func (c *Cold) Close() {
	c.scene.Close()
	c.atlas.Close()
}

// Cold copies the scene's state, at the time of the last update.
func (s *Scene) Cold(atlas glyphatlas.Options) *Cold {
	options := s.options
	options.Fonts, options.Atlas, options.Host = options.Fonts.Private(), glyphatlas.New(atlas), nobody{}
	options.Memory, options.Textures = nil, nil
	cold := New(options)
	cold.window, cold.serial, cold.settings, cold.now = s.window, s.serial, s.settings, s.views.time
	cold.names.tokens, cold.names.frames = maps.Clone(s.names.tokens), maps.Clone(s.names.frames)
	cold.scale, cold.size, cold.pixels = s.scale, s.size, s.pixels
	cold.notice.noticeState = s.notice.noticeState
	cold.motion.epoch, cold.views.retheme = s.motion.epoch, true

	c := copier{from: s, to: cold, pictures: s.images.copies(), nodes: make([]layout.Node, len(s.nodes))}
	cold.root = c.node(s.root)
	cold.touch(cold.root, attached)
	c.references()
	cold.retheme()
	return &Cold{scene: cold, atlas: options.Atlas}
}

// copier copies state from one scene to another. A node keeps its birth number,
// by which lists know their rows.
type copier struct {
	from, to *Scene
	pictures map[*picture]*picture
	nodes    []layout.Node // by the original
}

func (c *copier) node(original layout.Node) layout.Node {
	source := c.from.nodes[original]
	n := c.to.newNode(source.id, source.kind, source.declared)
	c.nodes[original] = n
	nd := c.to.nodes[n]
	nd.born, nd.name, nd.text = source.born, source.name, source.text
	nd.events, nd.traits, nd.state = source.events, source.traits, source.state
	if e := source.extra; e != nil {
		nd.extra = &extra{
			spans: e.spans, path: e.path, picture: c.pictures[e.picture], list: e.list, semantics: e.semantics,
			popup: clone(e.popup), scroller: clone(e.scroller), field: clone(e.field), motion: clone(e.motion),
		}
		c.to.images.ref(nd.extra.picture)
		if e.scroller != nil {
			nd.extra.scroller.Scroller = e.scroller.Clone()
		}
		if e.field != nil {
			nd.extra.field.Editor = e.field.Clone(c.to.shaper)
		}
		if e.slot != nil {
			nd.extra.slot = c.to.slots.still(e.slot)
		}
		if e.motion != nil {
			nd.extra.motion.State, nd.extra.motion.target = e.motion.Clone(), nil
		}
	}
	for _, child := range c.from.tree.Children(original) {
		c.to.tree.Append(n, c.node(child))
	}
	return n
}

func clone[T any](original *T) *T {
	if original == nil {
		return nil
	}
	return new(*original)
}

func (c *copier) ref(original ref) ref { return c.to.ref(c.nodes[c.from.deref(original)]) }

func (c *copier) references() {
	from, to := c.from, c.to
	for _, popup := range from.popups {
		to.popups = append(to.popups, c.ref(popup))
	}
	to.focus, to.selection, to.pointer.tip, to.pointer.bar = from.focus, from.selection, from.pointer.tip, from.pointer.bar
	for _, r := range []*ref{&to.focus.node, &to.focus.near, &to.focus.pasteTo, &to.selection.owner, &to.pointer.tip.node, &to.pointer.tip.under, &to.pointer.bar.node} {
		*r = c.ref(*r)
	}
	to.focus.traps = nil
	for _, t := range from.focus.traps {
		to.focus.traps = append(to.focus.traps, trap{c.ref(t.popup), c.ref(t.before)})
	}
}

// copies returns a copy of each picture, with the waiting writes done.
func (set *imageSet) copies() map[*picture]*picture {
	copies := map[*picture]*picture{}
	for p := range set.live {
		copies[p] = &picture{size: p.size}
		if p.bitmap != nil {
			copies[p].pixels().Write(image.Rectangle{Max: p.size}, p.bitmap.Pixels())
		}
	}
	for _, w := range set.writes {
		if p := copies[w.picture]; p != nil {
			p.pixels().Write(w.region, w.pixels)
		}
	}
	return copies
}

// nobody is the host of a scene that must have no effect.
type nobody struct{}

func (nobody) Send(ipc.Message)       {}
func (nobody) SetCursor(style.Cursor) {}
func (nobody) SetClipboard(string)    {}
func (nobody) RequestPaste()          {}
func (nobody) SetPrimary(string)      {}
func (nobody) RequestPrimary()        {}
func (nobody) SetIcon(*image.RGBA)    {}
func (nobody) OpenSlot(ipc.Slot) Port { return nil }
func (nobody) TabOut(bool) bool       { return false }
