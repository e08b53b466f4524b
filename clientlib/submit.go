package clientlib

import (
	"strings"
	"time"

	"github.com/compositord/compositord/ipc"
)

// submissions keeps an editor's lines apart for an app that clears it some time after
// OnSubmit, from another goroutine. Meanwhile a scanner may type more lines behind the
// first. The clear takes away only the line that it answers, and the next line's
// handler waits for it. Only time tells such an app from one that keeps the text.
type submissions struct {
	to target // the editor
	// text is what it held at the last Enter, and ends has its length at each. The
	// first line was handed over at since, and the others wait.
	text  string
	ends  []int
	since time.Time
	timer *time.Timer // set while any waits
	// handling says that a change is the handler's own, and answered that the app has
	// yet to hear what its change has left.
	handling, answered bool
}

// patience is how much longer a line waits for the first to be cleared.
func (s *submissions) patience() time.Duration {
	e := s.to.node.editor()
	if e.keepsText {
		return 0
	}
	return min(max(patience[unknown], 2*e.slowestClear), patience[late]) - time.Since(s.since)
}

// noteKept follows a line that has outlasted the patience.
func (e *editor) noteKept() { e.keepsText, e.slowestClear = e.slowestClear == 0, 0 }

// submit runs the handlers for Enter, now or once the line before has been cleared.
func (t *tree) submit(to target) {
	s, e := &t.submissions, to.node.editor()
	if e == nil {
		t.app.turns++
		to.deliver(occurrence{kind: ipc.Submit})
		return
	}
	t.previewEditor(to.node, e.previewed != t.app.turns)
	t.goOnSubmitting()
	e.submitted = e.version
	text := e.expected()
	if added, extends := strings.CutPrefix(text, s.text); extends && to.node == s.to.node && len(s.ends) > 0 {
		switch {
		case len(s.ends) == 1 && added == "" && e.slowestClear == 0:
			// Enter alone usually asks for the same again, as in a search.
		case len(s.ends) == 1 && s.patience() <= 0:
			e.noteKept()
		default:
			s.to, s.text, s.ends = to, text, append(s.ends, len(text))
			t.awaitClear()
			return
		}
	}
	t.giveUpOnClear()
	s.to, s.text, s.ends = to, text, append(s.ends[:0], len(text))
	t.submitFirst()
}

// submitFirst hands over the first line, and goes on for as long as they are answered at once.
func (t *tree) submitFirst() {
	s := &t.submissions
	if len(s.ends) > 0 {
		line := s.text[:s.ends[0]]
		s.since = time.Now()
		t.app.turns++
		s.to.deliver(occurrence{kind: ipc.Submit, Event: Event{Text: line}})
		s.handling = true
		t.previewEditor(s.to.node, true)
		if s.handling = false; line == "" && !s.answered && len(s.ends) > 0 { // there is nothing to clear
			s.ends = s.ends[1:]
			s.answered = len(s.ends) > 0
		}
		t.goOnSubmitting()
	}
	t.awaitClear()
}

// goOnSubmitting tells the app what its answer has left in the editor, and submits the next line.
func (t *tree) goOnSubmitting() {
	s := &t.submissions
	if !s.answered {
		return
	}
	s.answered = false
	if n := s.to.node; n.marks&markDestroyed == 0 && n.editor().expected() != "" {
		t.reportText(n, n.editor())
		t.previewEditor(n, true)
	}
	t.submitFirst()
}

func (t *tree) awaitClear() {
	s := &t.submissions
	if s.timer != nil {
		s.timer.Stop()
	}
	if s.timer = nil; len(s.ends) < 2 {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(s.patience(), func() {
		t.app.Update(func() {
			if s.timer == timer {
				t.giveUpOnClear()
			}
		})
	})
	s.timer = timer
}

// giveUpOnClear submits the text as it was at each Enter that waits.
func (t *tree) giveUpOnClear() {
	s := &t.submissions
	for t.goOnSubmitting(); len(s.ends) > 1; t.submitFirst() {
		s.ends = s.ends[1:]
		s.to.node.editor().noteKept()
	}
}

// interrupt follows a click or a shortcut. A clear may now be its doing, and meant for all of the text.
func (s *submissions) interrupt() {
	if len(s.ends) == 1 && !s.answered {
		s.text, s.ends = "", nil
	}
}

// answerLine takes the app's change of n to value. If that answers a line with more
// behind it, it returns the whole of the new text, and true.
func (t *tree) answerLine(n *node, value string) (text string, ok bool) {
	s, e := &t.submissions, n.editor()
	if n != s.to.node || len(s.ends) == 0 || s.answered || value != "" && !s.handling {
		return "", false
	}
	line := s.text[:s.ends[0]]
	s.text, s.ends = value+s.text[len(line):], s.ends[1:]
	for i := range s.ends {
		s.ends[i] += len(value) - len(line)
	}
	if took := time.Since(s.since); took > patience[late] && len(s.ends) == 0 && !s.handling {
		return "", false
	} else if !s.handling {
		e.slowestClear, e.keepsText = max(e.slowestClear, took, time.Nanosecond), false
	}
	// A handler may also have made its value from all of the text.
	if behind, intact := strings.CutPrefix(e.expected(), line); intact && !strings.HasSuffix(value, behind) {
		value, s.answered = value+behind, true
	}
	if s.answered = s.answered || len(s.ends) > 0; s.answered && !s.handling {
		t.app.Update(t.goOnSubmitting) // no handler may run in a pass
	}
	return value, s.answered
}
