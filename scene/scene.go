package scene

import (
	"image"
	"sync/atomic"
	"time"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/motion"
)

// Options is what a scene takes from its surroundings.
type Options struct {
	Fonts   *text.Library
	Atlas   *glyphatlas.Atlas // the client's
	Limits  ipc.Limits
	Scale   float64
	Surface ipc.SurfaceID
	Host    Host
	// Memory counts the tree, and Textures its images and frame. Either may be nil.
	Memory, Textures *quota.Meter
}

// Host is how a scene acts on the world. None of its methods may block.
type Host interface {
	// Send queues a message for the client.
	Send(message ipc.Message)
	SetCursor(cursor style.Cursor)
	SetClipboard(text string)
	// RequestPaste asks for an [input.Paste].
	RequestPaste()
	// SetPrimary and RequestPrimary do the same for the primary selection.
	SetPrimary(text string)
	RequestPrimary()
	// SetIcon gives the window an icon, or takes it away if that is empty.
	SetIcon(icon *image.RGBA)
	// OpenSlot offers a slot to other processes.
	OpenSlot(slot ipc.Slot) Port
	// TabOut hands the focus back to the host of a guest. It reports false in a window.
	TabOut(backwards bool) bool
}

// Settings is what the user has chosen for all windows.
type Settings struct {
	// Dark chooses the theme colours of a window that follows the system.
	Dark          bool
	ReducedMotion bool
}

// Scene is one surface's tree, with everything derived from it.
type Scene struct {
	options Options
	shaper  *text.Shaper

	names  names
	window ipc.Window
	serial ipc.Serial

	tree    *layout.Tree
	nodes   []*node // indexed by layout.Node
	slab    []node  // that new nodes are cut from
	cut     int     // from slabs so far
	vacant  node    // stands in for the nodes that have no memory, and stays zero
	count   int
	births  uint32
	root    layout.Node
	styles  styleCache
	touched []layout.Node
	images  imageSet
	account account

	scale  draft.Scale
	size   geom.Size // of the root
	asked  geom.Size // by the client
	pixels image.Point
	// wantsResize says that the last commit set asked.
	wantsResize bool
	origin      image.Point // on the screen

	settings Settings
	// now is the time of the call in progress.
	now time.Time
	// journal is the commit in progress, if there is one.
	journal *transaction
	stint   *quota.Stint
	// arrivals holds the nodes whose new layout has consequences: see adopt.
	arrivals []ref

	views        viewTree
	motion       animations
	popups       []ref // open or dismissed, bottom first
	popupsStale  bool  // the window's size has changed since they were styled
	pointer      pointer
	focus        focus
	selection    selection
	slots        slots
	notice       notice
	globalChords map[layout.Node]struct{}
	access       *Access // nil unless assistive technology is active
}

// names holds what the client has given ids or names to.
type names struct {
	nodes  table[ipc.NodeID, layout.Node]
	styles table[ipc.StyleID, *declared]
	images table[ipc.ImageID, *picture]
	tokens map[string]draft.Token
	frames map[string][]motion.Keyframe
}

// New returns an empty scene.
func New(options Options) *Scene {
	s := &Scene{options: options, shaper: options.Fonts.NewShaper(), scale: draft.ScaleOf(options.Scale)}
	s.tree = layout.NewTree(layout.Options{Measurer: (*measurer)(s)})
	s.account.memory.Meter, s.account.textures.Meter, s.account.styles = options.Memory, options.Textures, new(atomic.Int64)
	s.styles.init(options.Fonts)
	s.views.init(options.Atlas)
	s.motion.nodes, s.motion.reflowing, s.globalChords = map[layout.Node]struct{}{}, map[layout.Node]struct{}{}, map[layout.Node]struct{}{}
	return s
}

// Close frees what the scene holds in the atlas and on the GPU.
func (s *Scene) Close() {
	s.views.disown(&s.views.top)
	s.views.sweep(s)
	s.views.draft.Commit(&s.notice.part)
	s.views.draft.Primitives.Release()
	s.images.releaseAll()
	s.slots.closeAll()
	s.account.memory.Set(0)
	s.account.textures.Set(0)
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

// SetSettings takes effect at the next update.
func (s *Scene) SetSettings(settings Settings) {
	if settings.ReducedMotion != s.settings.ReducedMotion {
		s.retargetAll()
	}
	s.settings = settings
}

// SetStint lets stint, unless it is nil, stop the commits and updates that follow.
// A scene that has been stopped can be read and closed, but shows nothing more.
func (s *Scene) SetStint(stint *quota.Stint) { s.stint = stint }

// spend notes work on a node, which is taken to grow with its weight.
func (s *Scene) spend(nd *node) error {
	const pixelsPerByte = 16
	return s.stint.Spend(pixelsPerByte * nd.weight())
}

func (s *Scene) theme() draft.Theme {
	dark := s.window.Scheme == style.SchemeDark || s.window.Scheme == style.SchemeSystem && s.settings.Dark
	return draft.Theme{Tokens: s.names.tokens, Dark: dark}
}
