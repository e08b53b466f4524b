package editor

import (
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// navigate moves the caret for a key, with Shift or Ctrl at most, and reports whether it is one that does.
func (e *Editor) navigate(key input.Key, pageHeight geom.Unit) bool {
	extend, far := key.Mods&input.Shift != 0, key.Mods&input.Ctrl != 0
	switch key.Name {
	case "left", "right":
		e.Confirm()
		e.moveTo(e.sideways(key.Name == "right", far, extend), extend)
	case "home", "end":
		e.Confirm()
		e.moveTo(e.edge(key.Name == "end", far), extend)
	case "up", "down", "pageup", "pagedown":
		if far || !e.config.Multiline {
			return false
		}
		if key.Name == "up" || key.Name == "down" {
			pageHeight = 0
		}
		e.Confirm()
		e.moveVertically(key.Name == "down" || key.Name == "pagedown", pageHeight, extend)
	default:
		return false
	}
	return true
}

func (e *Editor) moveTo(to text.Position, extend bool) {
	anchor := to.Offset
	if extend {
		anchor = e.anchor
	}
	e.choose(anchor, to)
}

// neighbour returns the next or previous boundary of a grapheme or a word. A newline is
// one of each, and a secret is one word.
func (e *Editor) neighbour(forwards, word bool) int {
	s := e.doc.at(e.caret)
	next, previous := text.NextGrapheme, text.PreviousGrapheme
	if word {
		next, previous = text.NextWord, text.PreviousWord
	}
	switch {
	case forwards && e.caret == s.end():
		return min(e.caret+1, e.doc.length)
	case !forwards && e.caret == s.start:
		return max(e.caret-1, 0)
	case word && e.config.Secret && forwards:
		return s.end()
	case word && e.config.Secret:
		return s.start
	case forwards:
		return s.start + next(s.text, e.caret-s.start)
	default:
		return s.start + previous(s.text, e.caret-s.start)
	}
}

// leaning returns a position that keeps to the text which was crossed to reach it.
func leaning(offset int, forwards bool) text.Position {
	if forwards {
		return text.Position{Offset: offset, Affinity: text.Upstream}
	}
	return text.Position{Offset: offset}
}

// sideways moves by a grapheme on screen, or by a word in the paragraph's direction.
func (e *Editor) sideways(right, word, extend bool) text.Position {
	forwards := right != (e.direction == style.RTL)
	switch selected := e.selected(); {
	case word:
		return leaning(e.neighbour(forwards, true), forwards)
	case selected.len() > 0 && !extend && forwards:
		return leaning(selected.end, true)
	case selected.len() > 0 && !extend:
		return leaning(selected.start, false)
	}
	s, layout, from := e.caretInLayout()
	move := layout.MoveLeft
	if right {
		move = layout.MoveRight
	}
	to := move(from)
	switch {
	case to != from:
	case forwards && s.index+1 < e.doc.count:
		s = e.doc.after(s)
		to = e.layoutOf(s).LineEdge(0, !right)
	case !forwards && s.index > 0:
		s = e.doc.nth(s.index - 1)
		layout = e.layoutOf(s)
		to = layout.LineEdge(len(layout.Lines)-1, !right)
	}
	return e.fromShown(s, to)
}

// edge returns the start or the end of the caret's line on screen, or of all the text.
func (e *Editor) edge(end, all bool) text.Position {
	switch {
	case all && end:
		return leaning(e.doc.length, true)
	case all:
		return text.Position{}
	}
	s, layout, at := e.caretInLayout()
	line := &layout.Lines[layout.LineOf(at)]
	if end {
		return e.fromShown(s, leaning(line.End, true))
	}
	return e.fromShown(s, leaning(line.Start, false))
}

// moveVertically moves by a distance, but at least a line. From the first or last line
// it goes to the end of the text.
func (e *Editor) moveVertically(down bool, distance geom.Unit, extend bool) {
	caret := e.Caret()
	goal := caret.X
	if e.hasGoal {
		goal = e.goal
	}
	middle := caret.Y.Add(caret.H / 2)
	y, atEnd := min(caret.Y-1, middle.Sub(distance)), caret.Y <= 0
	if bottom := caret.Y.Add(caret.H); down {
		y, atEnd = max(bottom, middle.Add(distance)), bottom >= e.Size().H || e.doc.length == 0
	}
	if atEnd {
		e.moveTo(e.edge(down, true), extend)
	} else {
		e.moveTo(e.positionAt(geom.Point{X: goal, Y: y}), extend)
	}
	e.goal, e.hasGoal = goal, true
}
