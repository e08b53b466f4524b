package clientlib

import (
	"cmp"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/compositord/compositord/internal/rebase"
	"github.com/compositord/compositord/ipc"
)

// editor is the client's side of an [Editor].
type editor struct {
	// text is the daemon's, as of version. Only ipc.Edited changes it.
	text    string
	version uint64
	// value is what was last rendered, and changed says that no pass has acted on it yet.
	value   string
	changed bool
	// known is the text as the app believes it to be, and altered says that its own
	// edit has changed the text since.
	known   string
	altered bool

	echoes
	timer *time.Timer
	// slowestClear is how long the app has taken to clear it after a submit, or 0 if it has not been late.
	slowestClear time.Duration
	// keepsText says that a line has been left in it instead, so the next need not wait.
	keepsText bool
	// previewed is App.turns as of when value was last known to be what the app would render.
	previewed uint64

	unsent, unshown *edit
	// replayed is the text of the replay in flight, whose editor has versions of its own.
	replayed *string
}

// edit is a change by the app, with the text that it is meant to give.
type edit struct {
	ipc.Edit
	result string
	// carried follows the typing that has been reported since, until the edit arrives. It may be nil.
	carried *rebase.Edit
}

// expected returns the text as it will be once the app's edits have arrived.
func (e *editor) expected() string {
	if last := cmp.Or(e.unsent, e.unshown); last != nil && last.carried != nil {
		return last.carried.Apply(e.text)
	}
	return e.text
}

func (n *node) editor() *editor {
	if n.content == nil {
		return nil
	}
	return n.content.editor
}

func (t *tree) setEditor(n *node, value string) {
	e := n.editor()
	switch {
	case e == nil:
		e = &editor{value: value}
		n.content = &content{editor: e}
		e.overrule(value)
	case value == e.value || n.detail.does().unbound:
		return
	default:
		e.value, e.changed = value, true
	}
	n.addTo(&t.editing, markEditing)
}

// overrule makes text the whole of the editor's, whatever has been reported.
func (e *editor) overrule(text string) {
	e.reports, e.fresh, e.changed, e.known, e.unsent = nil, 0, false, text, nil
	// Only an edit of the whole also replaces what one before it will have done.
	change := ipc.Edit{Version: e.version, End: math.MaxUint32, Text: text}
	if e.unshown == nil {
		if text == e.text {
			return
		}
		change = difference(e.text, text, e.version)
	}
	e.unsent = &edit{change, text, rebase.New(change, len(e.text))}
}

// difference returns the smallest edit of whole characters that makes after of before.
func difference(before, after string, version uint64) ipc.Edit {
	const block = 256 // compared at once
	most, head, tail := min(len(before), len(after)), 0, 0
	for _, n := range [...]int{block, 1} {
		for head+n <= most && before[head:head+n] == after[head:head+n] {
			head += n
		}
	}
	for head > 0 && head < len(after) && !utf8.RuneStart(after[head]) {
		head--
	}
	for _, n := range [...]int{block, 1} {
		for head+tail+n <= most && before[len(before)-tail-n:][:n] == after[len(after)-tail-n:][:n] {
			tail += n
		}
	}
	for tail > 0 && !utf8.RuneStart(after[len(after)-tail]) {
		tail--
	}
	return ipc.Edit{Version: version, Start: uint32(head), End: uint32(len(before) - tail), Text: after[head : len(after)-tail]}
}

// sendEdits decides what the values rendered in this pass mean, and sends the changes.
func (t *tree) sendEdits() {
	for _, n := range t.editing {
		t.takeText(n, n.detail.does().ref)
		if n.marks &^= markEditing; n.marks&markDestroyed != 0 {
			continue
		}
		e := n.editor()
		if t.reconcile(n, e); e.unsent != nil {
			t.ops.EditText(n.id, e.unsent.Edit)
			e.unshown, e.unsent = e.unsent, nil
			n.addTo(&t.edited, markEdited)
		}
	}
	t.editing = emptied(t.editing)
}

func (t *tree) reconcile(n *node, e *editor) {
	if e.changed {
		e.changed = false
		if echo, answered := e.hear(e.value, e.expected()); !echo {
			t.change(n, e.value, answered)
		}
	}
	wait, waiting := e.remaining(e.value == e.known)
	switch {
	case !waiting:
	case wait <= 0:
		e.overrule(e.value)
	case e.timer != nil:
		e.timer.Reset(wait)
		return
	default:
		e.timer = time.AfterFunc(wait, func() { t.app.Update(func() { t.reconsider(n) }) })
		return
	}
	e.stopTimer()
}

// change gives an editor the app's own value. answered is the report that it was made from, if that is known.
func (t *tree) change(n *node, value string, answered *report) {
	e := n.editor()
	switch text, behind := t.answerLine(n, value); {
	case behind:
		unanswered := e.reports
		if e.overrule(text); answered != nil {
			e.reports = unanswered // their echoes are still to come
		}
	case answered != nil && answered.version != e.version:
		// Only the daemon still has that version, and it leaves equal bytes alone.
		e.known, e.unsent = value, &edit{Edit: ipc.Edit{Version: answered.version, End: math.MaxUint32, Text: value}, result: value}
	default:
		e.overrule(value)
	}
}

func (e *editor) stopTimer() {
	if e != nil && e.timer != nil {
		e.timer.Stop()
	}
}

// reconsider asks for a pass that looks at an editor.
func (t *tree) reconsider(n *node) {
	n.addTo(&t.editing, markEditing)
	t.onWork(false)
}

func (t *tree) textEdited(m ipc.Edited, current bool) {
	n := t.mirrored(m.Node, current)
	if n == nil || n.editor() == nil {
		return
	}
	e := n.editor()
	if current {
		if t.enterReplay(n, e); e.unshown != nil {
			e.unshown.carried = nil
		}
	}
	if !m.ByClient {
		t.previewEditor(n, e.previewed != t.app.turns)
	}
	end := min(int(m.Edit.End), len(e.text))
	start := min(int(m.Edit.Start), end)
	for _, pending := range [...]*edit{e.unsent, e.unshown} {
		if pending != nil && pending.carried != nil {
			pending.carried.Follow(&rebase.Change{Start: start, Removed: strings.Clone(e.text[start:end]), Inserted: len(m.Edit.Text), ByClient: m.ByClient})
		}
	}
	e.text, e.version = e.text[:start]+m.Edit.Text+e.text[end:], m.Edit.Version
	if e.altered = m.ByClient; !m.ByClient {
		t.reportText(n, e)
	}
}

func (t *tree) reportText(n *node, e *editor) {
	e.known = e.expected()
	if n.target().deliver(occurrence{kind: eventChange, Event: Event{Text: e.known}}) {
		if t.app.turns++; !n.detail.does().unbound {
			e.expect(e.known, e.version)
			t.reconsider(n)
		}
	}
	e.previewed = t.app.turns
}

// settleEdits follows a commit's arrival, and tells the app of edits that came out otherwise.
func (t *tree) settleEdits() {
	for _, n := range t.edited {
		if n.marks &^= markEdited; n.marks&markDestroyed != 0 {
			continue
		}
		e := n.editor()
		t.enterReplay(n, e)
		surprising := e.altered && e.text != e.known && e.unsent == nil
		if e.altered, e.unshown = false, nil; surprising {
			t.reportText(n, e)
		}
	}
	t.edited = emptied(t.edited)
}

// replayEditor sends the text with the app's edit that never arrived, unless that cannot be placed.
func (t *tree) replayEditor(n *node, e *editor) {
	text := e.expected()
	switch lost := e.unshown; {
	case lost != nil && lost.carried != nil:
		lost.result = text
	case lost != nil && lost.Version == e.version:
		text = lost.result
	default:
		e.unshown = nil
	}
	t.ops.EditText(n.id, ipc.Edit{Text: text})
	e.replayed = new(e.text)
	n.addTo(&t.edited, markEdited)
}

// enterReplay moves on to the editor that a replay has made, if there is one, and
// sends after it what was typed into the old one meanwhile.
func (t *tree) enterReplay(n *node, e *editor) {
	if e.replayed == nil {
		return
	}
	if sent := *e.replayed; sent != e.text {
		version := uint64(min(len(sent), 1))
		e.unsent = &edit{Edit: difference(sent, e.text, version), result: e.expected()}
		if e.unshown != nil {
			e.unsent.Edit = ipc.Edit{Version: uint64(min(len(e.unshown.result), 1)), End: math.MaxUint32, Text: e.unsent.result}
		}
		t.reconsider(n)
	}
	e.text, e.version, e.replayed = "", 0, nil
	e.forgetVersions()
}
