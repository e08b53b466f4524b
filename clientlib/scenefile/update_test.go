package scenefile_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeldiff"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

func TestStylesMergeAndNullResets(t *testing.T) {
	s := show(t, `{"id": "a", "text": "x", "style": {"padding": 9, "color": "red", "border": "2px solid"}}`)
	s.update(`{"id": "a", "style": {"padding-left": 30, "border": null}}`)
	s.equals(`{"id": "a", "text": "x", "style": {"padding": "9 9 9 30", "color": "red"}}`)
	s.update(`{"id": "a", "style": null, "spans": ["y", 1.0]}`, `{"id": "a", "text": null}`)
	s.equals(`{"id": "a", "text": "y1.0"}`)
	s.update(`{"id": "a", "spans": null, "children": [{"text": "z"}]}`)
	s.equals(`{"id": "a", "children": [{"text": "z"}]}`)
}

func TestChildrenKeepTheirNodesByID(t *testing.T) {
	s := show(t, `{"id": "l", "children": [{"id": "a", "text": "a", "style": {"color": "red"}}, {"text": "-"}, {"id": "b"}, {"id": "c"}]}`)
	old := s.tree().Children
	const next = `{"id": "l", "children": [{"id": "b"}, {"id": "a", "text": "A"}, {"text": "+"}]}`
	s.update(next)
	s.equals(next)
	if now := s.tree().Children; now[0].Node != old[2].Node || now[1].Node != old[0].Node || now[2].Node != old[1].Node {
		t.Errorf("%v became %v", old, now)
	}
	before := s.app.Metrics()
	if s.update(next); s.app.Metrics().Since(before).BytesSent != 0 {
		t.Error("the same children were sent again")
	}
}

func TestABadLineChangesNothingAndTheRunGoesOn(t *testing.T) {
	s := show(t, `{"id": "list", "children": [{"id": "load", "text": "1"}, {"id": "box"}]}`)
	equalEvents(t, s.feed(
		"\ufeff"+`{"id": "load", "text": 2.50}`+"\r",
		" \r",
		`[{"id": "load", "text": "lost"}, {"id": "list", "children": []}, {"id": "load", "text": "gone"}]`,
		`{"id": "laod"}`,
		`{"id": "box", "style": {"width": 9}, "children": [{"id": "load"}]}`,
		`{"id": "list", "text": "x"}`,
		`{"sync": 5}`,
		`{"text": "x"}`,
		`{"id": "load", "text": "x"`,
		`[{"sync": 1}]`,
		`{"id": "load", "style": {"colour": "red"}}`,
		`{`,
		`{"id": "box"}`+"\r"+`{"id": "box"}`,
		`{"sync": "last"}`),
		`{event:error,line:3,message:column 66: [2]: unknown id 'load'; expected one of list}`,
		`{event:error,line:4,message:column 1: unknown id 'laod'; did you mean 'load'?}`,
		`{event:error,line:5,message:column 51: children[0]: duplicate id 'load'; another node of the scene has it}`,
		`{event:error,line:6,message:column 1: a node of type 'text' has no 'children'; that is for 'type': 'box'}`,
		`{event:synced,sync:5}`,
		`{event:error,line:8,message:column 1: an update needs the 'id' of a node}`,
		`{event:error,line:9,message:column 27: text: the JSON ends too soon}`,
		`{event:error,line:10,message:column 2: [0]: 'sync' must be alone on its line}`,
		`{event:error,line:11,message:column 26: style: unknown property 'colour'; did you mean 'color'?}`,
		`{event:error,line:12,message:column 2: the JSON ends too soon; write each update on one line, as jq -c does}`,
		`{event:error,line:13,message:column 15: more follows the end of the JSON value; end each update with a line feed, or put several in an array}`,
		`{event:synced,sync:last}`)
	s.equals(`{"id": "list", "children": [{"id": "load", "text": "2.50"}, {"id": "box"}]}`)
}

func TestAnArrayMovesANodeInEitherOrder(t *testing.T) {
	s := show(t, `{"children": [{"id": "from", "children": [{"id": "x"}]}, {"id": "to"}]}`)
	s.update(`[{"id": "to", "children": [{"id": "x"}]}, {"id": "from", "children": []}]`, `{"id": "x", "text": "moved"}`)
	s.equals(`{"children": [{"id": "from"}, {"id": "to", "children": [{"id": "x", "text": "moved"}]}]}`)
}

func TestLinesThatTheDaemonRefusesAreFoundAmongGoodOnes(t *testing.T) {
	limits := ipc.DefaultLimits()
	limits.TextBytes = 4
	s := startDaemon(t, limits).show(rows(500))
	var lines []string
	for i := range 500 {
		lines = append(lines, fmt.Sprintf(`{"id": "r%d", "text": "ok"}`, i))
	}
	lines[2] = `[{"id": "r2", "text": "too long"}, {"id": "list", "style": {"color": "red"}}]`
	lines[300], lines[301] = `{"id": "r300", "text": "longer"}`, `{"sync": 1}`

	equalEvents(t, s.feed(lines...),
		`{event:error,line:3,message:node 'r2': text is 8 bytes; the limit is 4 (limits.text_bytes)}`,
		`{event:error,line:301,message:node 'r300': text is 6 bytes; the limit is 4 (limits.text_bytes)}`,
		`{event:synced,sync:1}`)
	if commits := s.app.Metrics().Commits; commits > 50 {
		t.Errorf("finding two lines took %d commits", commits)
	}
	want := rows(500)
	for i := range 500 {
		if i != 2 && i != 300 && i != 301 {
			want = strings.Replace(want, fmt.Sprintf(`"text": "%d"`, i), `"text": "ok"`, 1)
		}
	}
	s.equals(want)
}

func TestOneUpdateCostsOneNodeAtAnySize(t *testing.T) {
	for _, n := range []int{10, 100000} {
		s := show(t, rows(n))
		laidOut := func() uint64 { return s.engine.Stats(engine.Peer{}).Clients[0].NodesLaidOut }
		before, laidOutBefore := s.app.Metrics(), laidOut()
		s.update(`{"id": "r3", "text": "changed"}`)
		work, nodes := s.app.Metrics().Since(before), laidOut()-laidOutBefore
		if work.Renders != 1 || work.BytesSent > 64 || nodes > 10 || s.tree().Children[3].Text != "changed" {
			t.Errorf("among %d rows, one cost %+v and laid out %d nodes", n, work, nodes)
		}
	}
}

func TestClicksNameTheNearestID(t *testing.T) {
	s := show(t, `{"id": "page", "children": [{"id": "button", "children": [{"style": {"width": 50}}]}]}`)
	deliver := func(event input.Event) { testenv.Must(t, s.engine.Deliver(engine.Peer{}, s.id, event)) }
	for _, at := range []image.Point{{100, 10}, {10, 10}} {
		deliver(input.PointerButton{At: at, Down: true})
		deliver(input.PointerButton{At: at})
	}
	deliver(input.CloseRequest{})
	var events []string
	testenv.Eventually(t, func() error {
		if events = append(events, s.feed()...); len(events) < 3 {
			return fmt.Errorf("only %v", events)
		}
		return nil
	})
	equalEvents(t, events, `{event:click,id:page}`, `{event:click,id:button}`, `{event:close}`)
}

// model is a scene kept the plain way, to check the real one against.
type model struct {
	ID       string         `json:"id,omitempty"`
	Text     string         `json:"text,omitempty"`
	Style    map[string]any `json:"style,omitempty"`
	Children []*model       `json:"children,omitzero"`
}

func (m *model) all() []*model {
	all := []*model{m}
	for _, child := range m.Children {
		all = append(all, child.all()...)
	}
	return all
}

func (m *model) String() string {
	text, _ := json.Marshal(m) // it holds only strings and numbers
	return string(text)
}

// after returns the scene after a line of updates, or nil if the line is bad.
func (m *model) after(t *testing.T, line string) (next *model) {
	var updates []*model
	testenv.Must(t, json.Unmarshal([]byte(line), &updates))
	testenv.Must(t, json.Unmarshal([]byte(m.String()), &next))
	for _, update := range updates {
		all := next.all()
		i := slices.IndexFunc(all, func(n *model) bool { return n.ID == update.ID })
		if i < 0 {
			return nil
		}
		n := all[i]
		if n.Text = cmp.Or(update.Text, n.Text); update.Children != nil {
			n.Children = update.Children
		}
		maps.Copy(n.Style, update.Style)
		ids := map[string]bool{}
		for _, n := range next.all() {
			if ids[n.ID] && n.ID != "" || n.Text != "" && len(n.Children) > 0 {
				return nil
			}
			ids[n.ID] = true
		}
	}
	return next
}

func randomNode(random *rand.Rand, depth int) *model {
	n := &model{Style: map[string]any{[]string{"padding", "margin"}[random.IntN(2)]: random.IntN(4)}}
	if random.IntN(3) > 0 {
		n.ID = string(rune('a' + random.IntN(16)))
	}
	if depth == 0 || random.IntN(4) == 0 {
		n.Text = fmt.Sprint(random.IntN(100))
		return n
	}
	n.Children = []*model{}
	for range random.IntN(4) {
		n.Children = append(n.Children, randomNode(random, depth-1))
	}
	return n
}

func TestRandomHistoriesMatchAPlainModel(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	state := &model{ID: "root", Style: map[string]any{"gap": 1}}
	s := show(t, state.String())
	good, bad := 0, 0
	for range 50 {
		var lines, failing, failed []string
		for range 1 + random.IntN(12) {
			named := slices.DeleteFunc(state.all(), func(n *model) bool { return n.ID == "" })
			// Only the last of an array gives children, as ids are checked at the end of a line.
			first, last := randomNode(random, 0), randomNode(random, 3)
			first.ID, last.ID, first.Text = named[random.IntN(len(named))].ID, named[random.IntN(len(named))].ID, ""
			if last.ID == "root" {
				last.Text = ""
			}
			lines = append(lines, fmt.Sprintf("[%v, %v]", first, last))
			if next := state.after(t, lines[len(lines)-1]); next != nil {
				state, good = next, good+1
			} else {
				failing, bad = append(failing, fmt.Sprint("{event:error,line:", len(lines))), bad+1
			}
		}
		for _, event := range s.feed(lines...) {
			start, _, _ := strings.Cut(event, ",message")
			failed = append(failed, start)
		}
		equalEvents(t, failed, failing...)
		s.equals(state.String())
	}
	if good < 80 || bad < 80 {
		t.Errorf("only %d lines were good and %d bad", good, bad)
	}
}

func BenchmarkUpdates(b *testing.B) {
	for name, format := range map[string]string{
		"text":  `{"id": "r%d", "text": "%d"}`,
		"style": `{"id": "r%d", "style": {"color": "#%06x"}}`,
	} {
		b.Run(name, func(b *testing.B) {
			s := show(b, rows(1000))
			lines := make([]string, b.N)
			for i := range lines {
				lines[i] = fmt.Sprintf(format, i%1000, i%(1<<24))
			}
			b.ResetTimer()
			s.update(lines...)
		})
	}
}

func TestASceneFillsAnothersSlot(t *testing.T) {
	const blue = `{"style": {"flex": 1, "background": "blue"}}`
	d := startDaemon(t, ipc.Limits{})
	guest, err := d.open(`{"slot": "side", "root": {"id": "g", "style": {"background": "red"}}}`, scenefile.Options{})
	testenv.Must(t, err)
	host, want := d.show(`{"type": "slot", "name": "side", "children": [{"text": "fallback"}]}`), d.show(blue).frame()
	guest.update(`{"id": "g", "style": {"background": "blue"}}`)
	testenv.Eventually(t, func() error { return pixeldiff.Compare(host.frame(), want, 0) })
}
