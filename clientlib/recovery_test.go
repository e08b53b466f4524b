package clientlib

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
)

// desk has every kind of state that the daemon keeps for the user.
type desk struct {
	Base
	bound            string
	changes, renders int
	picture          *Picture
}

func (d *desk) Render() Child {
	d.renders++
	rows := func(i int) Child { return Textf("row %d", i).CSS("user-select", "text").Height(float32(14 + i%3*9)) }
	return Column(
		Row(
			Editor(d.bound).OnChange(func(text string) { d.bound, d.changes = text, d.changes+1 }).Width(50),
			Editor("free").Multiline().Size(50, 30),
			Editor("").Secret().Width(50),
			Image(d.picture).Size(30, 30).Focusable(),
		).Height(30).Shrink(0),
		Row(
			List(1_000_000, rows).Width(70),
			List(500, rows).FollowEnd().Width(60),
			Box(Text("a b c d e f g h i j k l m n o p q r s t u v w x y z").Size(90, 300).Shrink(0)).CSS("overflow", "auto").Width(60),
		).Grow(1).MinHeight(0),
	).FontSize(11)
}

func (a *tenant) useAtRandom(r *rand.Rand) {
	at := image.Pt(r.IntN(200), r.IntN(120))
	switch r.IntN(8) {
	case 0:
		a.deliver(input.Resize{Size: image.Pt(200+r.IntN(50), 120+r.IntN(50)), Scale: 1})
	case 1, 2:
		a.deliver(input.Wheel{At: at, X: float64(r.IntN(2)) / 5, Y: float64(r.IntN(40)-12) / 7})
	case 3:
		to := at.Add(image.Pt(9, r.IntN(30)))
		a.deliver(input.PointerButton{At: at, Down: true}, input.PointerMove{At: to}, input.PointerButton{At: to})
	case 4:
		a.deliver(input.Key{Name: "tab"})
	case 5:
		a.deliver(input.Key{Name: []string{"left", "home", "up"}[r.IntN(3)], Mods: input.Mods(r.IntN(2)) * input.Shift})
	default:
		a.deliver(input.Text{Text: "é words"[:2+r.IntN(7)]})
	}
}

// settled returns the frame once the scrollbars have faded and the caret has stopped blinking.
func (a *tenant) settled() *image.RGBA {
	a.deliver(input.PointerLeave{})
	time.Sleep(time.Minute)
	return a.frame()
}

func TestAfterARestartAWindowIsAsTheUserLeftIt(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			withService(t, func(d *service) {
				r, view := rand.New(rand.NewPCG(seed, 1)), &desk{picture: NewPicture(filled(4, 4, 99))}
				a := d.open(view)
				for range 5 {
					for range 8 {
						a.useAtRandom(r)
					}
					before, renders, changes := a.settled(), view.renders, view.changes
					d.restart(func() {})
					if windows := d.current().Stats(engine.Peer{}).Windows; len(windows) != 1 || windows[0].FramesPainted == 0 {
						d.Fatalf("a second after the restart there are %+v", windows)
					}
					pixeltest.Equal(d, a.settled(), before)
					if view.renders != renders || view.changes != changes {
						d.Errorf("recovering took %d renders and %d calls of OnChange", view.renders-renders, view.changes-changes)
					}
					if shown := *a.laidOut().Children[0].Children[0].Value; shown != view.bound {
						d.Errorf("the field holds %q, and the app %q", shown, view.bound)
					}
				}
			})
		})
	}
}

func TestARestartNeitherScrollsAPageNorForgetsAHiddenOne(t *testing.T) {
	withService(t, func(d *service) {
		page := func(gap float32, first Child) Element {
			return Column(first, Box().Height(gap).Shrink(0), Editor("focused").Autofocus(), Box().Height(300).Shrink(0), Editor("below")).ScrollY().Flex(1)
		}
		pages := func(gap float32, second style.Display) Child {
			return Row(page(gap, Text("first")), Box(Text("a b c d e f g h i j k l").Size(9, 300)).ScrollY().Flex(1).Display(second))
		}
		view := staged(pages(0, style.DisplayFlex))
		a := d.open(view)
		a.deliver(input.Wheel{At: image.Pt(150, 50), Y: 1})
		a.rig().do(func() { view.set(pages(200, style.DisplayFlex)) })
		before := a.settled()
		a.rig().do(func() { view.set(pages(200, style.DisplayNone)) })
		d.restart(func() {})
		a.rig().do(func() { view.set(pages(200, style.DisplayFlex)) })
		pixeltest.Equal(d, a.settled(), before)
	})
}

func TestADeathAtAnyMessageLeavesBothSidesWithTheSameText(t *testing.T) {
	for fuse := range int32(24) {
		withService(t, func(d *service) {
			view := &live{}
			value := "<"
			view.render = func() Child {
				return Editor(value).Autofocus().OnChange(func(text string) { value = strings.ToUpper(text) })
			}
			a := d.open(view)
			a.deliver(input.Key{Name: "end"})
			d.fuse.Store(1 + fuse%12)
			for i, key := range "abcdefgh" {
				if deaths, _ := d.counts(); fuse >= 12 && deaths == 1 && i > 0 && d.current() == nil {
					d.fuse.Store(2 + fuse%4) // and again, during the replay
				}
				if e := d.current(); e != nil {
					_ = e.Deliver(engine.Peer{}, 1, input.Text{Text: string(key)}) // the window may be away
				}
				time.Sleep(10 * time.Millisecond)
			}
			time.Sleep(time.Minute)
			d.fuse.Store(0)
			a.deliver(input.Key{Name: "end"}, input.Text{Text: "z"})
			shown := *a.laidOut().Value
			if deaths, _ := d.counts(); deaths == 0 || shown != value || shown != "<ABCDEFGH"[:min(len(shown)-1, 9)]+"Z" || len(shown) < 2+int(fuse%12)/6 {
				d.Errorf("fuse %d: after %d deaths the field holds %q, and the app %q", fuse, deaths, shown, value)
			}
		})
	}
}

func TestPicturesThatNoOneMessageHoldsAreReplayed(t *testing.T) {
	withService(t, func(d *service) {
		d.limits = ipc.DefaultLimits()
		d.limits.MessageBytes = 20_000
		d.kill()
		d.start()
		view := staged(nil)
		a := d.open(view)
		var images []Child
		for i := range uint8(6) {
			images = append(images, Image(NewPicture(filled(30, 60, 40*i))))
			a.rig().do(func() { view.set(Row(images...)) })
		}
		before := a.frame()
		d.restart(func() {})
		pixeltest.Equal(d, a.frame(), before)
	})
}

func TestWhatTheAppDoesDuringAnOutageAppearsAfterIt(t *testing.T) {
	withService(t, func(d *service) {
		var field Ref
		view := staged(Text("old"))
		a := d.open(view)
		closing, opened := a.app.Open(Window{}, Text("closing")), &tenant{d: d}
		a.rig().rest()
		presented := make(chan error, 1)
		d.restart(func() {
			for i := range 3 {
				view.Update(func() { view.content = Row(Textf("new %d", i), Editor("kept").Ref(&field)); field.Focus() })
				time.Sleep(time.Second)
			}
			a.WhenPresented(func(err error) { presented <- err })
			closing.Close()
			opened.Surface = a.app.Open(Window{}, Text("opened"))
			if _, err := a.app.Stats(d.Context()); !errors.Is(err, ErrDisconnected) {
				d.Errorf("a query gave %v", err)
			}
			if time.Sleep(time.Second); len(presented) > 0 {
				d.Error("something was presented with no daemon")
			}
		})
		a.deliver(input.Key{Name: "end"}, input.Text{Text: "!"})
		a.shows("[new 2 []]")
		opened.shows("opened")
		stats, err := a.app.Stats(d.Context())
		if got := *a.laidOut().Children[1].Value; errors.Join(err, <-presented) != nil || len(stats.Windows) != 2 || got != "kept!" {
			d.Errorf("the field holds %q, among %+v, %v", got, stats.Windows, err)
		}

		_, before := d.counts()
		sent := a.app.Metrics()
		time.Sleep(time.Hour)
		if _, dials := d.counts(); dials != before || a.app.Metrics() != sent {
			d.Error("the app does not rest")
		}
	})
}

func TestARestartEndsADragAndAHover(t *testing.T) {
	withService(t, func(d *service) {
		var heard []string
		a := d.open(Box().OnEnter(func() { heard = append(heard, "enter") }).OnLeave(func() { heard = append(heard, "leave") }).
			OnDrag(func(Event) {}).OnDragEnd(func(e Event) { heard = append(heard, fmt.Sprint("drop ", e.DX)) }))
		a.deliver(input.PointerButton{At: image.Pt(5, 5), Down: true}, input.PointerMove{At: image.Pt(25, 5)})
		if d.restart(func() {}); !slices.Equal(heard, []string{"enter", "drop 20", "leave"}) {
			d.Errorf("the app heard %q", heard)
		}
	})
}

func TestAnAppMayLimitItsWait(t *testing.T) {
	withService(t, func(d *service) {
		a := d.run(0, Options{MaxOutage: time.Minute}, Window{}, Box())
		d.kill()
		began := time.Now()
		if err := <-a.result; !errors.Is(err, ErrDisconnected) || time.Since(began) != time.Minute {
			d.Errorf("after %v: %v", time.Since(began), err)
		}
	})
}

// bystanders opens apps that do no harm, and returns a check that all are on screen.
func (d *service) bystanders() (check func()) {
	var all []*tenant
	for i := range 10 {
		all = append(all, d.open(Textf("app %d", i)))
	}
	return func() {
		d.Helper()
		for i, a := range all {
			a.shows(fmt.Sprint("app ", i))
		}
	}
}

func TestScenesThatKillTheDaemonAreGivenUp(t *testing.T) {
	for _, culprits := range []int{1, 3} {
		withService(t, func(d *service) {
			check := d.bystanders()
			var views []*stage
			var apps []*tenant
			for i := range culprits {
				views = append(views, staged(Text("harmless")))
				apps = append(apps, d.open(views[i]))
			}
			for _, view := range views {
				view.Update(func() { view.content = Text(quickPoison) })
			}
			time.Sleep(time.Duration(culprits) * 2 * time.Second)
			check()
			for _, a := range apps {
				if err := <-a.result; !errors.Is(err, ErrKillsDaemon) {
					d.Errorf("the culprit ended with %v", err)
				}
			}
			time.Sleep(time.Hour)
			if deaths, _ := d.counts(); deaths > 1+maxStrikes*culprits {
				d.Errorf("%d culprits killed the daemon %d times", culprits, deaths)
			}
			d.restart(func() {})
			check()
		})
	}
}

func TestASceneThatKillsTheDaemonLaterReturnsEverMoreRarely(t *testing.T) {
	withService(t, func(d *service) {
		check := d.bystanders()
		culprit := d.open(Text(slowPoison))
		time.Sleep(2 * time.Hour)
		culprit.app.Close()
		// Without holding back it would be thousands.
		if deaths, _ := d.counts(); deaths <= freeRelapses || deaths > 35 {
			d.Errorf("the daemon died %d times", deaths)
		}
		time.Sleep(time.Minute)
		check()
	})
}

func TestASuspectThatNeverFinishesDelaysTheNextOnlyBriefly(t *testing.T) {
	withService(t, func(d *service) {
		began := time.Now()
		for _, want := range []time.Duration{0, 5 * time.Second} {
			conn, _ := d.dial(0)
			go conn.Write(ipc.AppendMessage(nil, ipc.Hello{Version: ipc.Version, Suspect: true})) //nolint:errcheck // the read fails too
			if _, err := ipc.NewReader(conn, 1<<10).Read(); err != nil || time.Since(began) != want {
				d.Errorf("welcomed after %v, want %v: %v", time.Since(began), want, err)
			}
		}
		d.open(Text("no suspect")).shows("no suspect")
	})
}
