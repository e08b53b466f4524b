package clientlib

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
)

// till moves the focus in each of the ways that a handler can.
type till struct {
	Base
	code, count Ref
	paying      bool
	slowness    time.Duration
	heard       []string
}

func (t *till) Render() Child {
	field := func(name string, ref *Ref, then func()) Element {
		return Editor("").Ref(ref).OnSubmit(func(text string) {
			time.Sleep(t.slowness)
			t.heard = append(t.heard, name+" "+text)
			ref.SetText("")
			then()
		})
	}
	return Column(
		field("code", &t.code, t.count.Focus).Autofocus(),
		field("count", &t.count, t.code.Focus),
		If(t.paying, Modal(field("cash", new(Ref), func() { t.paying = false }))),
	).WindowShortcut("f12", func() { t.paying = true })
}

// strike gives the window all of some keys at once. A dollar is F12.
func (r *rig) strike(s *Surface, keys string) {
	for _, c := range keys {
		stroke := input.Keystroke{Key: input.Key{Name: string(c)}, Text: string(c)}
		if name, named := map[rune]string{'\n': "enter", '$': "f12"}[c]; named {
			stroke = input.Keystroke{Key: input.Key{Name: name}}
		}
		r.must(r.engine.Deliver(engine.Peer{}, s.State().ID, stroke))
	}
}

func TestKeysGoWhereTheHandlerBeforeThemPutsTheFocus(t *testing.T) {
	for _, slowness := range []time.Duration{0, 150 * time.Millisecond} {
		withRig(t, func(r *rig) {
			v := &till{slowness: slowness}
			r.strike(r.open(v), "4001\n2\n4002\n3\n$20\n4003\n")
			r.rest()
			r.rest()
			r.do(func() {
				if got, want := fmt.Sprintf("%q", v.heard), `["code 4001" "count 2" "code 4002" "count 3" "cash 20" "code 4003"]`; got != want {
					r.Errorf("with handlers of %v it heard %s, want %s", slowness, got, want)
				}
			})
		})
	}
}

func TestAKeyThatIsPressedAgainIsNoRepeat(t *testing.T) {
	withRig(t, func(r *rig) {
		v, enter, up := new(till), input.Keystroke{Key: input.Key{Name: "enter"}}, input.Keystroke{Released: true}
		v.slowness = 20 * time.Millisecond
		r.deliver(r.open(v), enter, up, enter, up, enter, up)
		r.do(func() {
			if got, want := fmt.Sprintf("%q", v.heard), `["code " "count " "code "]`; got != want {
				r.Errorf("it heard %s, want %s", got, want)
			}
		})
	})
}

func TestKeysWaitForAContextMenuAndForWhatFollowsADismissal(t *testing.T) {
	withRig(t, func(r *rig) {
		var open bool
		var next Ref
		var inMenu, after string
		slowly := func(change func()) { time.Sleep(20 * time.Millisecond); change() }
		s := r.open(&live{render: func() Child {
			menu := Popup(Editor("").Unbound().OnChange(func(text string) { inMenu = text })).TrapFocus().
				OnDismiss(func() { slowly(next.Focus); open = false })
			return Column(
				Box(If(open, menu)).Size(20, 20).Autofocus().OnContextClick(func(Event) { slowly(func() { open = true }) }),
				Editor("").Ref(&next).Unbound().OnChange(func(text string) { after = text }),
			)
		}})
		key := func(name, text string) input.Event { return input.Keystroke{Key: input.Key{Name: name}, Text: text} }
		r.deliver(s, key("menu", ""), key("a", "a"), key("escape", ""), key("b", "b"))
		r.do(func() {
			if inMenu != "a" || after != "b" {
				r.Errorf("the menu got %q, and the next field %q", inMenu, after)
			}
		})
	})
}

func TestKeysWaitForAGuestAndAfterARestart(t *testing.T) {
	withService(t, func(d *service) {
		v := &till{slowness: 20 * time.Millisecond}
		guest, host := d.guest(hostUser, "side", v), d.host(Slot("side").Autofocus())
		for range 2 {
			host.deliver(input.Activation{Active: true})
			host.rig().strike(host.Surface, "4001\n2\n")
			host.rig().rest()
			guest.rig().do(func() {
				if got, want := fmt.Sprintf("%q", v.heard), `["code 4001" "count 2"]`; got != want {
					d.Errorf("it heard %s, want %s", got, want)
				}
				v.heard = nil
			})
			d.restart(func() {})
			host.rig().rest()
		}
	})
}

func TestAnAppThatIsSeenToKeepItsTextHearsEachEnterAtOnce(t *testing.T) {
	for _, pause := range []time.Duration{0, 2 * time.Second} {
		withRig(t, func(r *rig) {
			var asked string
			s := r.open(&live{render: func() Child {
				return Column(Editor("").Autofocus().OnSubmit(func(text string) { asked = text }), Text("for "+asked))
			}})
			r.strike(s, "f\n")
			time.Sleep(pause)
			r.strike(s, "i\n")
			time.Sleep(2 * time.Second)
			r.strike(s, "n\nd\n")
			time.Sleep(100 * time.Millisecond)
			r.shows(s, "[[] for find]")
		})
	}
}

func TestKeysWaitForABusyAppOnlyOnce(t *testing.T) {
	withRig(t, func(r *rig) {
		s := r.open(new(till))
		r.app.Update(func() { time.Sleep(3 * time.Second) })
		r.strike(s, "a\nb\nc\nd")
		time.Sleep(300 * time.Millisecond)
		if got := *r.tree(s).Children[0].Value; got != "abcd" {
			t.Errorf("the field holds %q", got)
		}
		time.Sleep(3 * time.Second)
	})
}

func TestRepeatsOfAShortcutDoNotWaitForEachOther(t *testing.T) {
	withRig(t, func(r *rig) {
		steps := 0
		s := r.open(&live{render: func() Child { return Textf("%d", steps).WindowShortcut("j", func() { steps++ }) }})
		r.strike(s, strings.Repeat("j", 100))
		time.Sleep(50 * time.Millisecond)
		r.shows(s, "100")
	})
}

func TestScansStayApartAtAnyPaceOfScannerAndApp(t *testing.T) {
	for seed := range uint64(40) {
		withRig(t, func(r *rig) {
			scanner, app := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
			pause := func(dice *rand.Rand, milliseconds ...time.Duration) time.Duration {
				return milliseconds[dice.IntN(len(milliseconds))] * time.Millisecond
			}
			var value string
			var heard, want []string
			v := new(live)
			v.render = func() Child {
				return Editor(value).Autofocus().OnChange(func(text string) { value = text }).OnSubmit(func(text string) {
					heard = append(heard, text)
					time.Sleep(pause(app, 0, 0, 0, 30, 300))
					if app.IntN(4) == 0 {
						value = ""
					} else {
						time.AfterFunc(pause(app, 0, 1, 15, 100, 600), func() { v.Update(func() { value = "" }) })
					}
				})
			}
			s := r.open(v)
			for range 12 {
				code := strconv.FormatInt(scanner.Int64N(20), 2)
				want = append(want, code)
				for _, key := range code + "\n" {
					r.strike(s, string(key))
					time.Sleep(pause(scanner, 0, 0, 1, 8, 70))
				}
			}
			r.strike(s, "10")
			time.Sleep(20 * time.Second)
			r.do(func() {
				if got, want := fmt.Sprint(heard, value), fmt.Sprint(want, "10"); got != want {
					t.Errorf("seed %d: the app has\n%s, want\n%s", seed, got, want)
				}
			})
		})
	}
}
