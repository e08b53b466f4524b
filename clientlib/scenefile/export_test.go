package scenefile

import (
	"fmt"
	"strings"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
)

// CheckUpdates applies a stream of updates to a scene that is not shown. After each
// line every node renders and the index is right, and a bad line has changed nothing.
func CheckUpdates(t *testing.T, s *Scene, updates string) {
	before := s.checked(t)
	apply := func(lines []*line) error {
		for _, l := range lines {
			l.apply(s)
			after := s.checked(t)
			if event, _ := l.outcome(); l.failure != nil && (after != before || event.Line < 1) {
				t.Fatalf("%+v changed\n%s to\n%s", event, before, after)
			}
			before = after
		}
		return nil
	}
	if err := s.newReader(s.pictures).scan(strings.NewReader(updates), apply); err != nil {
		t.Fatal(err)
	}
	_ = apply(s.newReader(s.pictures).split(updates)) // it gives no error
}

// checked returns a text that differs whenever the scene does.
func (s *Scene) checked(t *testing.T) string {
	dump, nodes, named := fmt.Appendf(nil, "%v\n", s.window), 0, 0
	held := 0
	var visit func([]ui.Child)
	visit = func(children []ui.Child) {
		for _, child := range children {
			n := child.(*node)
			if nodes++; n.id != "" {
				named++
			}
			if n.Render(); n.removed || n.id != "" && s.ids[n.id] != n {
				t.Fatalf("the index has lost %q", n.id)
			}
			dump = fmt.Appendf(dump, "%p %x %q %p %p %p %d\n", n, n.keys, n.text, n.settings, n.style, n.entry, len(n.children))
			held += s.weight(&n.description)
			visit(n.children)
		}
	}
	if visit(s.top.children); nodes != s.nodes || named != len(s.ids) {
		t.Fatalf("%d nodes and %d ids are counted as %d and %d", nodes, named, s.nodes, len(s.ids))
	}
	if held != s.held {
		t.Fatalf("a weight of %d is counted as %d", held, s.held)
	}
	return string(dump)
}
