//go:build cgo && !wayland

package window

import (
	"cmp"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// pieceBytes is the most text in one request. It fits those that servers take
// with no extension.
const pieceBytes = 240 << 10

// send is a long text on its way to another program, which asks for each piece
// by emptying the slot.
type send struct {
	to   slot
	kind atom
	rest string
}

// claim starts to take the selection. That needs the server's time, which comes
// with the report of any change to a slot.
func (s *selection) claim(text string) {
	s.offered = text
	s.claims++
	s.x.putNumbers(s.home, atomInteger, 0)
}

func (s *selection) finishClaim(now timestamp) {
	if s.claims > 0 {
		s.claims--
		s.since = now
		s.x.setOwner(s.name, s.home.window, now)
	}
}

// isOurs reports whether the selection is what we offered, given its owner.
func (s *selection) isOurs(owner windowID) bool { return s.claims > 0 || owner == s.home.window }

func (s *selection) serve(request dataRequested) {
	request.property = cmp.Or(request.property, request.target) // old programs name none
	switch a := s.atoms; request.target {
	case a.targets:
		s.x.putNumbers(request.slot, atomAtom, a.targets, a.timestamp, a.utf8, a.mimeUTF8, a.text, atomLatin1)
	case a.timestamp:
		s.x.putNumbers(request.slot, atomInteger, s.since)
	case a.utf8, a.text:
		s.startSend(request.slot, a.utf8, s.offered)
	case a.mimeUTF8:
		s.startSend(request.slot, a.mimeUTF8, s.offered)
	case atomLatin1:
		// With replacement, nothing is left to fail.
		text, _ := encoding.ReplaceUnsupported(charmap.ISO8859_1.NewEncoder()).String(s.offered)
		s.startSend(request.slot, atomLatin1, text)
	default:
		request.property = none
	}
	s.x.answer(request)
}

func (s *selection) startSend(to slot, kind atom, text string) {
	s.endSends(func(t *send) bool { return t.to == to })
	if len(text) <= pieceBytes {
		s.x.putText(to, kind, text)
		return
	}
	if len(s.sends) == maxTransfers {
		s.endSend(s.sends[0])
	}
	s.sends = append(s.sends, &send{to, kind, text})
	s.x.watch(to.window, true)
	s.x.putSize(to, s.atoms.incremental, len(text))
}

// sendPiece continues the send to a slot, if there is one. An empty piece ends it.
func (s *selection) sendPiece(to slot) {
	i := slices.IndexFunc(s.sends, func(t *send) bool { return t.to == to })
	if i < 0 {
		return
	}
	t := s.sends[i]
	n := min(len(t.rest), pieceBytes)
	s.x.putText(to, t.kind, t.rest[:n])
	if t.rest = t.rest[n:]; n == 0 {
		s.endSend(t)
	}
}

func (s *selection) endSends(match func(*send) bool) {
	for _, t := range slices.Clone(s.sends) {
		if match(t) {
			s.endSend(t)
		}
	}
}

func (s *selection) endSend(ended *send) {
	s.sends = slices.DeleteFunc(s.sends, func(t *send) bool { return t == ended })
	s.x.watch(ended.to.window, slices.ContainsFunc(s.sends, func(t *send) bool { return t.to.window == ended.to.window }))
}
