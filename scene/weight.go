package scene

import (
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/present/display"
)

// What things are taken to cost once they are styled, shaped and laid out, which
// must be known before they are. TestTheAccountCoversTheHeap holds these to the truth.
const (
	slotBytes    = int(unsafe.Sizeof(node{})) + 256 // of a node that is or was, here and in the layout tree
	nodeBytes    = 256
	editorBytes  = 2048
	styleBytes   = 2048
	letterBytes  = 24 // for each byte of text
	spanBytes    = 256
	pointBytes   = 32
	chordBytes   = 96
	journalBytes = 96 // for each step of a commit in progress
)

// account is what a scene holds, as its meters know it.
type account struct {
	memory, textures quota.Claim
	nodes            int // the sum of their weights
	// styles is apart so that the collector's callbacks do not keep the scene alive.
	styles *atomic.Int64
	// groups is the deepest that translucent boxes have nested, since a canvas keeps their surfaces.
	groups int
}

func (n *node) weight() int {
	e := n.peek()
	bytes := nodeBytes + len(n.name) + letterBytes*len(n.text) + spanBytes*len(e.spans) + chordBytes*len(e.chords) + pointBytes*e.path.points
	if e.semantics != nil {
		bytes += len(e.semantics.Label) + len(e.semantics.Description)
	}
	if e.field != nil {
		bytes += editorBytes + e.field.weight
	}
	return bytes
}

// reweigh makes a change to a node, and accounts for it.
func (s *Scene) reweigh(nd *node, change func()) {
	before := nd.weight()
	change()
	s.account.nodes += nd.weight() - before
}

// addStyle counts a style for as long as it exists. Nodes, spans and keyframes
// keep it after its id has gone, so only the collector knows how long that is.
func (a *account) addStyle(d *declared) (undo func()) {
	bytes, total := int64(styleBytes+d.Bytes()), a.styles
	total.Add(bytes)
	cleanup := runtime.AddCleanup(d, func(bytes int64) { total.Add(-bytes) }, bytes)
	return func() {
		cleanup.Stop()
		total.Add(-bytes)
		runtime.KeepAlive(d)
	}
}

func (s *Scene) memoryBytes() int {
	ids := bytesOf(s.names.nodes) + bytesOf(s.names.styles) + bytesOf(s.names.images)
	return ids + slotBytes*len(s.nodes) + s.account.nodes + int(s.account.styles.Load())
}

// textureBytes counts the images and the frame. Their smaller copies and the atlas count themselves.
func (s *Scene) textureBytes() int {
	// Besides the frame there is its copy on the screen, and a surface for each depth of groups.
	asked := s.AskedPixels()
	return s.images.bytes + max(s.pixels.X*s.pixels.Y, asked.X*asked.Y)*int(display.RGBA)*(2+s.groupDepth())
}

func (s *Scene) groupDepth() int {
	if s.root == 0 {
		return s.account.groups
	}
	return max(s.account.groups, int(s.nodes[s.root].extent.groups))
}

// afford refuses the commit if the scene, with so many bytes more, would pass a limit on memory.
func (t *transaction) afford(more int) error {
	steps := len(t.undo) + len(t.finish) + len(t.commands) + len(t.touched)/8
	if err := t.account.memory.Resize(t.memoryBytes() + journalBytes*steps + t.promised + more); err != nil {
		return blame(0, err)
	}
	return nil
}

// affordTextures refuses the commit if its images and frame would pass a limit.
func (t *transaction) affordTextures() error {
	if err := t.account.textures.Resize(t.textureBytes() - t.imageCredit); err != nil {
		return blame(0, err)
	}
	return nil
}

// balance tells the meters what is left once a commit has ended, either way.
func (s *Scene) balance() {
	s.account.memory.Set(s.memoryBytes())
	s.account.textures.Set(s.textureBytes())
}

// affordFrame fails if the window, at the size that it has been given, would pass a limit.
func (s *Scene) affordFrame() error {
	s.account.groups = s.groupDepth()
	return s.account.textures.Resize(s.textureBytes())
}

// Weight estimates the bytes that the scene's nodes, images and frame now need.
func (s *Scene) Weight() int { return slotBytes*s.count + s.account.nodes + s.textureBytes() }
