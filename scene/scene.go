package scene

import (
	"image"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

// Options is what a scene takes from its surroundings.
type Options struct {
	Fonts  *text.Library
	Atlas  *glyphatlas.Atlas // the client's
	Limits ipc.Limits
	Scale  float64
	// Send queues a message for the client, and must not block.
	Send    func(ipc.Message)
	Surface ipc.SurfaceID
}

// Scene is one surface's tree, with everything derived from it.
type Scene struct {
	options Options
	shaper  *text.Shaper

	names  names
	window ipc.Window
	serial ipc.Serial

	tree    *layout.Tree
	nodes   []node // indexed by layout.Node
	count   int
	root    layout.Node
	styles  styleCache
	touched []layout.Node
	images  imageSet

	scale  draft.Scale
	size   geom.Size // of the root
	asked  geom.Size // by the client
	pixels image.Point
	dark   bool

	views   viewTree
	pointer pointer
}

// names holds what the client has given ids or names to.
type names struct {
	nodes  table[ipc.NodeID, layout.Node]
	styles table[ipc.StyleID, *declared]
	images table[ipc.ImageID, *picture]
	tokens map[string]draft.Token
}

// New returns an empty scene.
func New(options Options) *Scene {
	s := &Scene{options: options, shaper: options.Fonts.NewShaper(), scale: draft.ScaleOf(options.Scale)}
	s.tree = layout.NewTree(layout.Options{Measurer: (*measurer)(s)})
	s.styles.init(options.Fonts)
	s.views.draft.Atlas = options.Atlas
	s.views.draft.List.Background = display.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	return s
}

// Close frees what the scene holds in the atlas and on the GPU.
func (s *Scene) Close() {
	s.views.setRoot(nil)
	s.views.sweep(s)
	s.views.draft.Primitives.Release()
	s.images.releaseAll()
}

// Window returns the properties that the client gave the window.
func (s *Scene) Window() ipc.Window { return s.window }

// Size returns the window's size in logical and in device pixels.
func (s *Scene) Size() (geom.Size, image.Point) { return s.size, s.pixels }

// Scale returns the device pixels per logical pixel.
func (s *Scene) Scale() float64 { return s.scale.Factor() }

// Nodes returns how many nodes there are.
func (s *Scene) Nodes() int { return s.count }

// NodesLaidOut counts the layouts and measurements that really ran.
func (s *Scene) NodesLaidOut() uint64 { return s.tree.NodesLaidOut() }

// SetDark chooses the theme colours of a window that follows the system.
func (s *Scene) SetDark(dark bool) { s.dark = dark }

func (s *Scene) theme() draft.Theme {
	dark := s.window.Scheme == style.SchemeDark || s.window.Scheme == style.SchemeSystem && s.dark
	return draft.Theme{Tokens: s.names.tokens, Dark: dark}
}
