package engine_test

import (
	"errors"
	"image"
	"image/color"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// app is a client that keeps up with the daemon, and records what it is sent.
type app struct {
	*peer
	e        *engine.Engine
	ops      ipc.Encoder
	messages chan ipc.Message
}

// start opens a surface whose root, node 1, has a colour and takes clicks and keys.
func start(t *testing.T, e *engine.Engine, uid uint32, window ipc.Window, background uint32) *app {
	ours, theirs := net.Pipe()
	go e.Serve(theirs, engine.Peer{UID: uid})
	a := &app{peer: &peer{t: t, conn: ours, in: ipc.NewReader(ours, 1<<30)}, e: e, messages: make(chan ipc.Message, 1000)}
	go func() {
		for m, err := a.in.Read(); err == nil; m, err = a.in.Read() {
			a.messages <- m
		}
	}()
	a.send(ipc.Hello{Version: ipc.Version})
	a.must(a.ops.Configure(window))
	a.box(1, ipc.KindBox, 0, background)
	a.must(errors.Join(a.ops.SetRoot(1), a.ops.Listen(1, ipc.Click.Mask()|ipc.KeyDown.Mask())))
	return a
}

func (a *app) box(id ipc.NodeID, kind ipc.NodeKind, parent ipc.NodeID, background uint32) {
	a.must(errors.Join(a.ops.DefineStyle(ipc.StyleID(id), 0, []property.Declaration{
		{Property: property.BackgroundColor, Value: property.Color(style.RGB(background))},
		{Property: property.FlexGrow, Value: property.Number(1)},
	}), a.ops.Create(id, kind, ipc.StyleID(id), parent)))
}

// flush commits, and lets every window catch up.
func (a *app) flush() *app {
	a.commit(&a.ops)
	a.ops.Reset()
	time.Sleep(time.Second)
	return a
}

// received returns the messages of a type since the last call, and drops the rest.
func received[M ipc.Message](a *app) (all []M) {
	for synctest.Wait(); len(a.messages) > 0; {
		switch m := (<-a.messages).(type) {
		case ipc.Refused:
			a.t.Fatal(m.Reason)
		case M:
			all = append(all, m)
		}
	}
	return all
}

const hostUser, guestUser = 1000, 1001

var rootUser = engine.Peer{}

// startHost shows 100×40 pixels: a focusable blue half, and a slot with a grey fallback.
func startHost(t *testing.T, e *engine.Engine, users ...uint32) *app {
	a := start(t, e, hostUser, ipc.Window{Width: 100, Height: 40}, 0)
	a.box(2, ipc.KindBox, 1, 0x0000ff)
	a.box(3, ipc.KindSlot, 1, 0)
	a.box(4, ipc.KindBox, 3, 0x808080)
	a.must(errors.Join(a.ops.SetSlot(3, ipc.Slot{Name: "side", Users: users}), a.ops.SetTraits(2, ipc.Focusable)))
	a.window = received[ipc.WindowState](a.flush())[0].Window
	return a
}

func startGuest(t *testing.T, e *engine.Engine, uid, background uint32) *app {
	a := start(t, e, uid, ipc.Window{Width: 500, Height: 500, Guest: ipc.Guest{Slot: "side", OtherUser: true, Host: hostUser}}, background)
	a.must(a.ops.SetTraits(1, ipc.Focusable))
	return a.flush()
}

func (a *app) wantPixel(x, y int, hex uint32) {
	a.t.Helper()
	time.Sleep(100 * time.Millisecond)
	picture, err := a.e.Screenshot(rootUser, a.window)
	a.must(err)
	if got, want := picture.RGBAAt(x, y), (color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}); got != want {
		a.t.Errorf("pixel (%d, %d) is %v, want %v", x, y, got, want)
	}
}

func (a *app) input(events ...input.Event) {
	for _, event := range events {
		a.must(a.e.Deliver(rootUser, a.window, event))
		synctest.Wait()
	}
}

func (a *app) click(x, y int) {
	a.input(input.PointerButton{At: image.Pt(x, y), Down: true}, input.PointerButton{At: image.Pt(x, y)})
}

func TestAGuestFillsItsSlotInAnyOrderAndGivesWayWhenItDies(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		first := startGuest(t, e, hostUser, 0xff0000)
		host := startHost(t, e)
		host.wantPixel(49, 0, 0x0000ff)
		host.wantPixel(50, 0, 0xff0000)
		host.wantPixel(99, 39, 0xff0000)
		host.wantCold(e)
		if states := received[ipc.WindowState](first); states[len(states)-1].Size.W.Pixels() != 50 {
			t.Errorf("the guest was told %+v", states)
		}

		second := startGuest(t, e, hostUser, 0x00ff00)
		host.wantPixel(60, 5, 0xff0000)
		host.must(first.conn.Close())
		host.wantPixel(60, 5, 0x00ff00)
		host.must(second.conn.Close())
		host.wantPixel(60, 5, 0x808080)
	})
}

func TestTheHostSaysWhoMayFillASlotAndCannotSeeThem(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		host := startHost(t, e, guestUser)
		startGuest(t, e, guestUser+1, 0x00ff00)
		host.wantPixel(60, 5, 0x808080)
		startGuest(t, e, guestUser, 0xff0000)
		host.wantPixel(60, 5, 0xff0000)
		for _, shoot := range []func(engine.Peer, ipc.WindowID) (*image.RGBA, error){e.Screenshot, e.ColdScreenshot} {
			if picture, err := shoot(engine.Peer{UID: hostUser}, host.window); err == nil || picture != nil {
				t.Error("the host's user saw the guest")
			}
		}
	})
}

func TestInputGoesToTheGuestOrTheHostButNeverBoth(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		host, guest := startHost(t, e), startGuest(t, e, hostUser, 0xff0000)
		want := func(to *app, count int) (events []ipc.Event) {
			t.Helper()
			for _, a := range []*app{host, guest} {
				if got := received[ipc.Event](a); a == to {
					events = got
				} else if len(got) != 0 {
					t.Errorf("the other got %+v", got)
				}
			}
			if len(events) != count {
				t.Fatalf("got %+v, want %d events", events, count)
			}
			return events
		}
		host.click(70, 10)
		host.input(input.Key{Name: "a"})
		guest.send(ipc.Pong{}) // the key waits for it
		synctest.Wait()
		if at := want(guest, 2)[0].At; at.X.Pixels() != 20 {
			t.Errorf("the click is at %+v", at)
		}
		for _, to := range []*app{host, guest, host} {
			host.input(input.Key{Name: "tab"}, input.Key{Name: "b"})
			want(to, 1)
		}
	})
}

func TestAnAppThatStopsAnsweringIsMarkedAndItsPressesRefused(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		a := start(t, e, hostUser, ipc.Window{Width: 300, Height: 80}, 0xffffff)
		a.window = received[ipc.WindowState](a.flush())[0].Window
		time.Sleep(time.Minute)
		a.click(5, 50)
		time.Sleep(4 * time.Second)
		a.click(5, 50)
		a.wantPixel(0, 0, 0xffffff)

		time.Sleep(time.Second)
		a.wantPixel(0, 0, 0x2b2f36)
		a.wantCold(e)
		a.click(5, 50)
		a.wantPixel(0, 0, 0xb3261e)
		if events := received[ipc.Event](a); len(events) != 2 {
			t.Errorf("got %+v, want the two early clicks", events)
		}

		a.send(ipc.Pong{})
		a.send(ipc.Pong{}) // for the second click
		time.Sleep(time.Minute)
		a.wantPixel(0, 0, 0xffffff)
	})
}

func TestAWindowsSlotsAreLimitedButMayAllBeReplaced(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		offer := func(ops *ipc.Encoder, first, count ipc.NodeID) string {
			for id := first; id < first+count; id++ {
				p.must(errors.Join(ops.Create(id, ipc.KindSlot, 0, 1), ops.SetSlot(id, ipc.Slot{Name: "a"})))
			}
			return p.try(1, ops)
		}
		wantLimit(t, offer(new(ipc.Encoder), 10, 256), "")
		if reason := offer(new(ipc.Encoder), 1000, 1); reason != "one slot too many; a window may have 256" {
			t.Errorf("got %q", reason)
		}
		var emptied ipc.Encoder
		p.must(emptied.SetChildren(1, nil))
		wantLimit(t, offer(&emptied, 1000, 256), "")
	})
}
