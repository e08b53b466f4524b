package clientlib

import (
	"cmp"
	"errors"
	"slices"

	"github.com/compositord/compositord/ipc"
)

// content is what a rich text, an image or a path was last sent as, and the state
// of an editor, a list, or any node that the user has scrolled or selected in.
type content struct {
	spans   []span
	image   *sharedImage
	outline Outline // a copy, since the app may reuse its slices
	view    ViewBox
	editor  *editor
	list    *list
	mirror  *mirror
	local   any // of a Stateful or an After
}

type span struct {
	start, end uint32
	style      *sharedStyle
}

// setText, setImage and setPath update a snapshot, and report whether it changed.

func (t *tree) setText(n *node, b body) bool {
	if b.form == formText {
		changed := n.text != b.text() || n.content != nil && n.content.spans != nil
		n.text = b.text()
		t.setSpans(n, nil)
		return changed
	}
	var old, spans []span
	if n.content != nil {
		old = n.content.spans
	}
	text := t.scratch.text
	for _, child := range b.children() {
		var part Element
		view, ok := expand(child, &part)
		if !ok {
			continue
		}
		if view != nil || part.body.form != formText {
			t.fault(n, errors.New("a span of Rich must be a Text"))
			continue
		}
		start := len(text)
		if text = append(text, part.body.text()...); len(text) == start {
			continue
		}
		if style := t.useStyle(n, part.rule, nil); style != nil {
			spans = append(spans, span{uint32(start), uint32(len(text)), style})
		}
	}
	changed := n.text != string(text) || !slices.Equal(spans, old)
	if changed {
		n.text = string(text)
	}
	t.scratch.text = emptied(text)
	t.setSpans(n, spans)
	return changed
}

func (t *tree) setSpans(n *node, spans []span) {
	if n.content == nil {
		if spans != nil {
			n.content = &content{spans: spans}
		}
		return
	}
	for _, s := range n.content.spans {
		t.styles.release(s.style)
	}
	n.content.spans = spans
}

func (t *tree) setImage(n *node, p *Picture) bool {
	if n.content == nil {
		n.content = new(content)
	}
	old := n.content.image
	n.content.image = t.usePicture(p)
	t.images.release(old)
	return n.content.image != old
}

func (n *node) setPath(g *graphic) bool {
	if n.content == nil {
		n.content = new(content)
	}
	c := n.content
	if c.showsPath(g) {
		return false
	}
	c.view = g.view
	c.outline.Verbs = append(c.outline.Verbs[:0], g.outline.Verbs...)
	c.outline.Points = append(c.outline.Points[:0], g.outline.Points...)
	return true
}

func (c *content) showsPath(g *graphic) bool {
	a, b := c.view, g.view
	return sameVec(Vec{X: a.X, Y: a.Y}, Vec{X: b.X, Y: b.Y}) && sameVec(Vec{X: a.W, Y: a.H}, Vec{X: b.W, Y: b.H}) &&
		slices.Equal(c.outline.Verbs, g.outline.Verbs) && slices.EqualFunc(c.outline.Points, g.outline.Points, sameVec)
}

// sameVec takes NaN for equal to itself, so that a bad path does not also seem to keep changing.
func sameVec(a, b Vec) bool {
	return a == b || cmp.Compare(a.X, b.X) == 0 && cmp.Compare(a.Y, b.Y) == 0
}

func (t *tree) sendContent(n *node) {
	switch n.form.kind() {
	case ipc.KindText:
		spans := t.scratch.spans
		if n.content != nil {
			for _, s := range n.content.spans {
				spans = append(spans, ipc.Span{Start: s.start, End: s.end, Style: s.style.id})
			}
		}
		t.ops.SetText(n.id, n.text, spans)
		t.scratch.spans = emptied(spans)
	case ipc.KindImage:
		t.ops.SetImage(n.id, n.content.image.wireID())
	case ipc.KindPath:
		t.ops.SetPath(n.id, n.content.outline, n.content.view)
	case ipc.KindEditor:
		t.replayEditor(n, n.content.editor)
	case ipc.KindList:
		t.ops.SetList(n.id, n.content.list.sent)
	}
}

func (t *tree) releaseContent(n *node) {
	if n.content == nil {
		return
	}
	n.dropLocal()
	t.setSpans(n, nil)
	t.images.release(n.content.image)
	if n.content.editor != nil { // it stays, for a submit that was aimed at the last frame
		n.content.editor.stopTimer()
	} else {
		n.content = nil
	}
}
