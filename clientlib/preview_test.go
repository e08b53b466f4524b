package clientlib

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
)

// chat sends its draft on Enter or a click, and then clears it.
type chat struct {
	Base
	draft string
	sent  []string
}

func (c *chat) Render() Child {
	send := func(text string) { c.sent, c.draft = append(c.sent, text), "" }
	return Column(
		Editor(c.draft).Height(40).Autofocus().OnChange(func(text string) { c.draft = text }).OnSubmit(send).
			Shortcut("escape", func() { c.draft = "" }),
		Textf("%d sent", len(c.sent)).Height(40).OnClick(func() { send(c.draft) }),
	)
}

func TestAChatHearsTheSameLinesHoweverItIsDelayed(t *testing.T) {
	click := func(y int) []input.Event {
		return []input.Event{input.PointerButton{At: image.Pt(195, y), Down: true}, input.PointerButton{At: image.Pt(195, y)}}
	}
	for seed := range uint64(130) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			withRig(t, func(r *rig) {
				dice, c := rand.New(rand.NewPCG(seed, 1)), new(chat)
				s := r.open(c)
				var line string
				var want []string
				burst := func() {
					for range dice.IntN(25) {
						var events []input.Event
						switch dice.IntN(12) {
						case 0, 1:
							events, want, line = []input.Event{input.Key{Name: "enter"}}, append(want, line), ""
						case 2:
							events, want, line = append(click(50), input.Key{Name: "tab"}), append(want, line), ""
						case 3:
							events, line = []input.Event{input.Key{Name: "escape"}}, ""
						case 4:
							events, line = []input.Event{input.Key{Name: "backspace"}}, line[:max(len(line)-1, 0)]
						default:
							letter := string("aab"[dice.IntN(3)])
							events, line = []input.Event{input.Text{Text: letter}}, line+letter
						}
						for _, event := range events {
							r.must(r.engine.Deliver(engine.Peer{}, s.State().ID, event))
						}
						time.Sleep(time.Duration([]int{0, 0, 1, 20}[dice.IntN(4)]) * time.Millisecond)
					}
				}
				for range 8 {
					switch dice.IntN(3) {
					case 0:
						r.holding(burst)
					case 1:
						r.app.Update(func() { time.Sleep(200 * time.Millisecond) })
						fallthrough
					default:
						burst()
					}
				}
				r.rest()
				r.do(func() {
					if got, want := strings.Join(append(c.sent, c.draft), "|"), strings.Join(append(want, line), "|"); got != want {
						t.Errorf("the app has\n%s, want\n%s", got, want)
					}
				})
				if got := *r.tree(s).Children[0].Value; got != line {
					t.Errorf("the field holds %q, want %q", got, line)
				}
			})
		})
	}
}
