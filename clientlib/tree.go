package clientlib

import (
	"fmt"

	"github.com/compositord/compositord/ipc"
)

// tree holds the snapshots of one window's views, and turns renders into the
// operations of a commit. It belongs to the UI goroutine.
//
// One commit is built by one pass: begin, render, finish. A mistake in what a view
// renders is recorded as a fault and worked around, so the tree is always whole.
type tree struct {
	app     *App
	surface *Surface
	// onNotify and onDraw ask for a pass, on any goroutine.
	onNotify func(*mount)
	onDraw   func(*Picture)
	// onWork asks for a pass that may render nothing. An urgent one does not wait for the next frame.
	onWork       func(urgent bool)
	windowHeight float64 // as far as it is known

	ops       ipc.Encoder
	top       node  // stands for the window; its child is the root
	root      *node // the element that the daemon has as its root
	nursery   nursery
	nodes     table[ipc.NodeID, node]
	styles    registry[ipc.StyleID, string, *resolved]
	images    registry[ipc.ImageID, *Picture, struct{}]
	keyframes registry[uint32, string, *Keyframes]

	pass, shownPass uint64
	superseded      []target // handlers of shownPass that later passes replaced
	holdsRemoved    bool     // some of them belong to removed nodes
	// What else has happened since shownPass.
	issued       []command
	edited       []*node
	changedLists []*list
	replaying    bool

	// focused has the keyboard, and announced is the last whose handlers were told so.
	focused     *node
	announced   []*node // the last to be told of the focus, and those around it
	focusRing   bool
	pointer     pointerMirror
	submissions submissions

	// What the next pass must see to.
	commands []command
	editing  []*node
	wanting  []*list

	// The work lists of a pass.
	stranded   []*mount // due views that had been let go when their turn came
	rearranged []*node  // boxes whose children may differ from the daemon's
	swapped    []*node  // boxes in which a view has changed its root
	moved      []*node  // handles that were given another parent
	robbed     []*node  // parents that they were taken from
	orphans    []*node  // handles that were let go, and may yet be claimed
	faults     []error
	owesPixels bool      // some did not fit in the commit
	renders    uint64    // of views and rows
	inner      rendering // of the render under way
	bill       bill

	scratch struct {
		stretches []ipc.Children
		spans     []ipc.Span
		text      []byte
		chords    []ipc.Chord
	}
}

func (t *tree) begin() {
	t.pass++
	t.owesPixels = false
	t.ops.Reset()
	t.faults, t.renders, t.inner = nil, 0, rendering{}
	t.bill.reset(t.app.meter.now())
}

// setRoot makes root, or an empty box if that is nil, what the window shows.
func (t *tree) setRoot(root Child) { t.placeOnly(&t.top, root) }

// render renders the views that are still notified, parents first, so that a view
// that is being removed is not rendered. It returns those that must wait for the
// next pass, because this one has rendered them already.
func (t *tree) render(notified []*mount) (later []*mount) {
	for _, m := range notified {
		switch {
		case !m.base.notified.Load():
		case m.rendered == t.pass:
			later = append(later, m)
		default:
			m.due = true
		}
	}
	for _, m := range notified {
		t.renderDue(m)
	}
	return later
}

// renderDue renders m, after any due view around it, unless m has been let go.
// It stays due then, in case it is claimed.
func (t *tree) renderDue(m *mount) {
	for m.due {
		outermost, at := m, &m.node
		for ; at.parent != nil; at = at.parent {
			if at.mount != nil && at.mount.due {
				outermost = at.mount
			}
		}
		if at != &t.top {
			t.stranded = append(t.stranded, m)
			return
		}
		t.renderView(outermost)
	}
}

// renderStranded renders the due views that were let go and then claimed.
func (t *tree) renderStranded() {
	for before := ^t.renders; before != t.renders && len(t.stranded) > 0; {
		before = t.renders
		stranded := t.stranded
		t.stranded = nil
		for _, m := range stranded {
			t.renderDue(m)
		}
	}
	t.stranded = nil
}

// finish completes the commit's operations.
func (t *tree) finish(drawn []*Picture) {
	t.renderStranded()
	t.settleViews()
	t.arrange()
	t.sendEdits()
	t.sendCommands(t.issued)
	t.sweepStyles()
	t.images.sweep(func(i *sharedImage) {
		i.key.forget(t)
		t.ops.DropImage(i.id)
	})
	for _, p := range drawn {
		if entry := t.images.byKey[p]; entry != nil {
			p.send(t, entry.id)
		}
	}
	t.nodes.recycle()
}

// markShown records that the screen shows the tree as it is now.
func (t *tree) markShown() {
	t.shownPass, t.holdsRemoved, t.replaying = t.pass, false, false
	for _, l := range t.changedLists {
		l.changing, l.shown, l.shift = false, residents{}, 0
	}
	t.superseded, t.issued, t.changedLists = emptied(t.superseded), emptied(t.issued), emptied(t.changedLists)
	t.settleEdits()
	t.announceFocus()
}

// awaitsAnswer reports whether markShown has work that should not wait for the next pass.
func (t *tree) awaitsAnswer() bool { return t.holdsRemoved || t.replaying || len(t.edited) > 0 }

// replay writes the operations that build the whole tree on an empty surface, with
// the user's state and the commands that have not arrived. It renders nothing.
func (t *tree) replay() {
	for s := range t.styles.ids.all() {
		t.defineStyle(s, nil)
	}
	for k := range t.keyframes.ids.all() {
		t.defineKeyframes(&t.top, k.value)
	}
	t.sweepStyles()
	for i := range t.images.ids.all() {
		t.defineImage(i)
	}
	root := t.top.children[0].element()
	t.replayElement(root)
	t.ops.SetRoot(root.id)
	t.replayMirrors()
	t.sendCommands(t.issued)
	t.replaying = true
}

func (t *tree) replayElement(n *node) {
	t.ops.Create(n.id, n.form.kind(), n.style.wireID(), n.host.id)
	t.sendDetail(n, nil)
	t.sendContent(n)
	for _, child := range n.children {
		t.replayElement(child.element())
	}
}

// close lets go of every view and picture.
func (t *tree) close() {
	for _, root := range t.top.children {
		t.letGo(&t.top, root)
	}
	t.top.children = nil
	t.settleViews()
	t.images.sweep(func(i *sharedImage) { i.key.forget(t) })
	t.markShown()
}

// maxFaults keeps a mistake in every row of a long list from costing more than the list.
const maxFaults = 8

func (t *tree) fault(n *node, err error) {
	if m := n.owner(); m != nil {
		m.excused = true
	}
	if len(t.faults) < maxFaults {
		t.faults = append(t.faults, fmt.Errorf("%s: %w", n.path(), err))
	}
}
