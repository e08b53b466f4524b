package engine_test

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/present/cpu"
)

// What one client's text does to another.

var distinctStrings = flag.Int("strings", 15_000, "how many go through one label")

func (p *peer) show(content string) {
	p.t.Helper()
	p.write(content)
	await[ipc.Ack](p)
}

func TestDistinctStringsLevelOffBesideAStaticClient(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		static, ticker := open(t, e), open(t, e)
		static.show("static words مرحبا")
		flood := func(from, to int) int64 {
			for i := from; i < to; i++ {
				ticker.show(fmt.Sprint("up ", i))
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			return int64(memory.HeapAlloc)
		}
		frames := static.stats(e).FramesPainted
		if early, late := flood(0, *distinctStrings/3), flood(*distinctStrings/3, *distinctStrings); late-early > 128<<10 {
			t.Errorf("the heap grew by %d bytes", late-early)
		}
		before := e.Stats(owner).Caches
		static.must(e.Deliver(owner, static.window, input.Resize{Size: image.Pt(50, 90), Scale: 1}))
		await[ipc.WindowState](static)
		if after := static.stats(e); after.FramesPainted != frames+1 || !reflect.DeepEqual(e.Stats(owner).Caches, before) {
			t.Errorf("rewrapping the static text gave %+v, and took the caches from %+v to %+v", after, before, e.Stats(owner).Caches)
		}
	})
}

func TestAnOverflowingAtlasLeavesOtherClientsAlone(t *testing.T) {
	withEngine(t, engine.Options{Atlas: glyphatlas.Options{Budget: 64 << 10}}, func(t *testing.T, e *engine.Engine) {
		static, pager := open(t, e), open(t, e)
		static.show("static")
		atlases := func() (ipc.ClientStats, ipc.ClientStats) { return e.Stats(owner).Clients[0], e.Stats(owner).Clients[1] }
		before, _ := atlases()
		for size := range 400 {
			var ops ipc.Encoder
			id := ipc.StyleID(size + 1)
			pager.must(errors.Join(ops.DefineStyle(id, 0, []property.Declaration{{Property: property.FontSize, Value: property.Number(20 + float32(size)/8)}}),
				ops.SetStyle(2, id), ops.SetText(2, "WM", nil)))
			pager.commit(&ops)
			await[ipc.Ack](pager)
		}
		if after, paged := atlases(); after.Atlas != before.Atlas || paged.Atlas.Evictions == 0 {
			t.Errorf("the other's atlas went from %+v to %+v, beside %+v", before.Atlas, after.Atlas, paged.Atlas)
		}
		static.wantCold(e)
	})
}

// This needs the real clock, on which shaping takes time.
func TestAHugeLineDelaysNoOtherClient(t *testing.T) {
	e := engine.New(engine.Options{Painter: cpu.New(), Fonts: text.NewLibrary(text.Options{})})
	defer e.Close()
	other, huge := open(t, e), start(t, e, hostUser, ipc.Window{Width: 80, Height: 30}, 0) // another process
	huge.must(huge.ops.Create(2, ipc.KindText, 0, 1))
	huge.commit(&huge.ops)
	for acknowledged := false; !acknowledged; {
		_, acknowledged = (<-huge.messages).(ipc.Ack)
	}
	for _, unit := range []string{"wide", "\x00\xff\xc3"} {
		round := 0
		testenv.Eventually(t, func() error {
			round++
			huge.write(fmt.Sprint(round) + strings.Repeat(unit, 1<<20/len(unit)))
			began, frames, answer := time.Now(), 0, huge.messages
			for ; len(answer) == 0; frames++ {
				other.show(fmt.Sprint(frames))
			}
			// A third of the frame rate tells a busy machine from a blocked client.
			if _, shown := (<-answer).(ipc.Ack); !shown || frames < int(time.Since(began)/(50*time.Millisecond)) {
				return fmt.Errorf("the other client got %d frames in the %v that %q took; shown: %v", frames, time.Since(began), unit, shown)
			}
			return nil
		})
	}
}
