//go:build cgo && !wayland

package window

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/charmap"
)

// paste is text on its way from another program. Each has a window of its own,
// so that a late answer is never taken for that of a later paste.
//
// A paste that is no longer wanted is still read to its end, for a while: simple
// owners exit if the window is gone, and serve nobody else until they finish.
type paste struct {
	into      slot
	owner     windowID
	deadline  time.Time
	receivers []func(string) // none once it is unwanted
	inPieces  bool
	draining  bool // it is unwanted, and the deadline is for reading to the end
	kind      atom
	data      []byte
}

func (p *paste) drop() { p.receivers, p.data = nil, nil }

func (s *selection) startPaste(receive func(string)) {
	owner := s.x.owner(s.name)
	if s.isOurs(owner) {
		if len(s.offered) <= maxPasteBytes {
			receive(s.offered)
		}
		return
	}
	if owner == none {
		return
	}
	for _, p := range s.pastes {
		if s.now().After(p.deadline) {
			p.drop()
		} else if p.owner == owner && p.receivers != nil {
			p.receivers = append(p.receivers, receive)
			return
		}
	}
	if len(s.pastes) == maxTransfers {
		s.endPaste(s.pastes[0])
	}
	p := &paste{into: slot{s.x.newWindow(), s.name}, owner: owner, deadline: s.now().Add(pastePatience), receivers: []func(string){receive}}
	s.pastes = append(s.pastes, p)
	s.x.ask(s.name, s.atoms.utf8, p.into)
}

func (s *selection) findPaste(window windowID) *paste {
	for _, p := range s.pastes {
		if p.into.window == window {
			return p
		}
	}
	return nil
}

func (s *selection) receiveAnswer(answer dataAnswered) {
	p := s.findPaste(answer.window)
	switch {
	case p == nil || p.inPieces:
	case answer.property == none && answer.target == s.atoms.utf8:
		s.x.ask(s.name, atomLatin1, p.into)
	case answer.property == none:
		s.endPaste(p)
	default:
		kind, data := s.x.take(p.into, maxPasteBytes)
		if p.inPieces = kind == s.atoms.incremental; !p.inPieces {
			s.collect(p, kind, data)
			s.finishPaste(p)
		}
	}
}

func (s *selection) receivePiece(from slot) {
	p := s.findPaste(from.window)
	if p == nil || !p.inPieces {
		return
	}
	kind, data := s.x.take(p.into, maxPasteBytes)
	if kind == none {
		return
	}
	s.collect(p, kind, data)
	switch {
	case len(data) == 0:
		s.finishPaste(p)
	case p.receivers == nil && !p.draining:
		p.draining, p.deadline = true, s.now().Add(pastePatience)
	case p.draining && s.now().After(p.deadline):
		s.endPaste(p)
	}
}

// collect adds data to a paste, or drops one that is late, too long or not text.
func (s *selection) collect(p *paste, kind atom, data []byte) {
	isText := kind == s.atoms.utf8 || kind == s.atoms.mimeUTF8 || kind == atomLatin1
	if p.receivers == nil || !isText || len(p.data)+len(data) > maxPasteBytes || s.now().After(p.deadline) {
		p.drop()
		return
	}
	p.kind, p.data = kind, append(p.data, data...)
}

func (s *selection) finishPaste(p *paste) {
	if p.kind == atomLatin1 {
		p.data, _ = charmap.ISO8859_1.NewDecoder().Bytes(p.data) // every byte is valid
	}
	text := strings.ToValidUTF8(string(p.data), "\uFFFD")
	for _, receive := range p.receivers {
		receive(text)
	}
	s.endPaste(p)
}

func (s *selection) endPaste(ended *paste) {
	s.pastes = slices.DeleteFunc(s.pastes, func(p *paste) bool { return p == ended })
	s.x.destroy(ended.into.window)
}
