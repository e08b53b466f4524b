package engine_test

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/ipc"
)

func TestMemoryReturnsOnceAfterALargeSceneHasGone(t *testing.T) {
	const nodes = 100_000
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	frees := make(chan struct{}, 10)
	withEngine(t, engine.Options{FreeMemory: func() { frees <- struct{}{} }}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		edit := func(change func(*ipc.Encoder)) {
			var ops ipc.Encoder
			change(&ops)
			p.commit(&ops)
			await[ipc.Ack](p)
		}
		fill := func(ops *ipc.Encoder) {
			for id := range ipc.NodeID(nodes) {
				p.must(ops.Create(10+id, ipc.KindBox, 0, 1))
			}
		}
		// The node that stays is the last to be made.
		empty := func(ops *ipc.Encoder) {
			p.must(ops.Create(3, ipc.KindText, 0, 0))
			p.must(ops.SetText(3, "nothing", nil))
			p.must(ops.SetChildren(1, []ipc.Children{{Node: 3}}))
		}
		wantFrees := func(want int) {
			t.Helper()
			time.Sleep(time.Hour)
			if synctest.Wait(); len(frees) != want {
				t.Fatalf("memory was freed %d times, want %d", len(frees), want)
			}
		}
		before := heap()
		edit(fill)
		wantFrees(0)
		full := heap() - before
		edit(empty)
		wantFrees(1)
		if left := heap() - before; left > full/10 {
			t.Errorf("of %d bytes, %d are left", full, left)
		}
		p.wantCold(e)

		edit(fill)
		p.wantCold(e)
		p.must(p.conn.Close())
		wantFrees(2)
	})
}
