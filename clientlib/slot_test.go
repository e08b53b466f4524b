package clientlib

import (
	"fmt"
	"image"
	"image/draw"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
)

const hostUser, guestUser = 1000, 1001

// hosting puts a slot of 100 by 120 to the right of another child.
func hosting(left Element, slot Element) Child { return Row(left.Width(100), slot.Grow(1)) }

func plain(hex uint32) Element { return Box().Grow(1).Background(RGB(hex)) }

func (d *service) host(root Child) *tenant {
	return d.run(hostUser, Options{}, Window{Width: 200, Height: 120}, root)
}

func (d *service) guest(uid uint32, slot string, root Child) *tenant {
	return d.run(uid, Options{}, Window{Width: 999, Height: 999, Slot: slot, SlotOwner: new(uint32(hostUser))}, root)
}

func (a *tenant) wantColor(x, y int, want uint32) {
	a.d.Helper()
	time.Sleep(time.Second)
	if c := a.frame().RGBAAt(x, y); uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B) != want {
		a.d.Errorf("the pixel at (%d, %d) is %v, want %06x", x, y, c, want)
	}
}

func TestAViewLooksTheSameInASlotAndInAWindow(t *testing.T) {
	withService(t, func(d *service) {
		view := func() Child {
			return Column(Text("the same view").FontSize(20), plain(0xff0000).Size(500, 500).Shrink(0).MarginLeft(-50)).Padding(4)
		}
		alone := d.run(hostUser, Options{}, Window{Width: 100, Height: 120}, view())
		guest := d.run(hostUser, Options{}, Window{Slot: "side"}, view())
		host := d.host(hosting(Box(), Slot("side")))
		inSlot := image.NewRGBA(image.Rect(0, 0, 100, 120))
		draw.Draw(inSlot, inSlot.Rect, host.frame(), image.Pt(100, 0), draw.Src)
		pixeltest.Equal(d, inSlot, alone.frame())
		host.wantColor(99, 100, 0xffffff)

		host.deliver(input.Resize{Size: image.Pt(300, 50), Scale: 2})
		if state := guest.State(); state.Width != 50 || state.Height != 25 || state.Scale != 2 {
			d.Errorf("the guest has %+v", state)
		}
	})
}

func TestTheFallbackShowsWhileThereIsNoGuest(t *testing.T) {
	withService(t, func(d *service) {
		clicks := 0
		view := staged(hosting(Box(), Slot("side", plain(0x808080).OnClick(func() { clicks++ }))))
		host := d.host(view)
		host.wantColor(150, 60, 0x808080)
		guest := d.guest(hostUser, "side", plain(0xff0000))
		host.wantColor(150, 60, 0xff0000)
		host.click(150, 60)
		guest.app.Close()
		host.wantColor(150, 60, 0x808080)
		if host.click(150, 60); clicks != 1 {
			d.Errorf("the fallback took %d clicks", clicks)
		}

		// A guest outlives its host, and the host may turn to another.
		d.guest(hostUser, "side", plain(0x00ff00))
		d.guest(hostUser, "other", plain(0x0000ff))
		host.app.Close()
		view = staged(Slot("side"))
		host = d.host(view)
		host.wantColor(9, 9, 0x00ff00)
		host.rig().do(func() { view.set(Slot("other")) })
		host.wantColor(9, 9, 0x0000ff)
	})
}

func TestOnlyAllowedUsersFillASlotAndNeitherSideSeesTheOther(t *testing.T) {
	withService(t, func(d *service) {
		view := staged(Slot("side", plain(0x808080)))
		host, guest := d.host(view), d.guest(guestUser, "side", Box(Text("private")).Background(RGB(0xff0000)))
		host.wantColor(150, 100, 0x808080)
		host.rig().do(func() { view.set(Slot("side", plain(0x808080)).AllowUsers(guestUser)) })
		host.wantColor(150, 100, 0xff0000)

		for _, topic := range []ipc.Topic{ipc.TopicTree, ipc.TopicScreenshot, ipc.TopicColdScreenshot} {
			for asker, about := range map[*tenant]*tenant{host: guest, guest: host} {
				if _, err := asker.app.Query(d.Context(), topic, about.State().ID); err == nil {
					d.Errorf("topic %d crosses the slot", topic)
				}
			}
			own, err := host.app.Query(d.Context(), topic, host.State().ID)
			if (err == nil) != (topic == ipc.TopicTree) || strings.Contains(string(own), "private") {
				d.Errorf("topic %d of the host's own window gives %d bytes, %v", topic, len(own), err)
			}
		}
		host.rig().do(func() { view.set(Slot("side", plain(0x808080))) })
		host.wantColor(150, 100, 0x808080)
	})
}

func TestHostAndGuestEachGetOnlyTheirOwnKeys(t *testing.T) {
	withService(t, func(d *service) {
		heard := map[string]string{}
		field := func(name string) Element {
			return Editor("").Unbound().Height(30).OnChange(func(text string) { heard[name] = text })
		}
		spy := func(e Event) { heard["spy"] += e.Key + e.Text }
		host := d.host(Box(Row(field("host").Width(100), Slot("side").Grow(1).OnKey(spy).OnText(spy)).Grow(1)).
			WindowShortcut("f5", func() { heard["host f5"] += "!" }))
		d.guest(hostUser, "side", Column(field("first"), field("second")).WindowShortcut("f5", func() { heard["guest f5"] += "!" }))
		typeIn := func(text string) { host.deliver(input.Key{Name: text}, input.Text{Text: text}, input.Key{Name: "f5"}) }
		for _, text := range []string{"a", "b", "c", "d"} {
			host.deliver(input.Key{Name: "tab"})
			typeIn(text)
		}
		host.deliver(input.Key{Name: "tab", Mods: input.Shift})
		typeIn("e")
		host.click(190, 15)
		typeIn("f")
		want := "map[first:bf guest f5:!!!! host:ad host f5:!! second:ce]"
		if got := fmt.Sprint(heard); got != want {
			d.Errorf("heard %s, want %s", got, want)
		}

		// The focus returns to the guest with the daemon.
		d.restart(func() {})
		if typeIn("g"); heard["first"] != "bfg" {
			d.Errorf("after a restart they heard %v", heard)
		}
	})
}

func TestAGuestsChangeCostsItsHostOnlyThosePixels(t *testing.T) {
	withService(t, func(d *service) {
		view := staged(Box(plain(0xff0000).Grow(0).Size(10, 10)))
		host, guest := d.host(hosting(Box(), Slot("side"))), d.guest(hostUser, "side", view)
		damaged := func() uint64 { return d.current().Stats(engine.Peer{}).Windows[0].PixelsDamaged }
		before, work := damaged(), host.app.Metrics()
		guest.rig().do(func() { view.set(Box(plain(0x00ff00).Grow(0).Size(10, 10))) })
		host.wantColor(105, 5, 0x00ff00)
		if time.Sleep(time.Minute); damaged()-before != 100 || host.app.Metrics().Since(work).BytesSent != 0 {
			d.Errorf("the host repainted %d pixels", damaged()-before)
		}
	})
}

func TestAHungGuestIsMarkedAloneAndSlotsNestButNeverLoop(t *testing.T) {
	withService(t, func(d *service) {
		outer := d.host(hosting(Box(), Slot("a")))
		d.guest(hostUser, "a", Column(Slot("b").Height(60), Slot("a", plain(0x808080)).Grow(1)))
		d.guest(hostUser, "b", plain(0xff0000).OnClick(func() { time.Sleep(20 * time.Second) }))
		outer.wantColor(101, 1, 0xff0000)
		outer.wantColor(101, 100, 0x808080)

		outer.click(150, 30)
		time.Sleep(5 * time.Second)
		outer.wantColor(101, 1, 0x2b2f36)
		outer.wantColor(99, 1, 0xffffff)
		time.Sleep(20 * time.Second)
		outer.wantColor(101, 1, 0xff0000)
	})
}
