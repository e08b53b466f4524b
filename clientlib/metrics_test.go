package clientlib

import (
	"math/rand/v2"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
)

const ms = time.Millisecond

// slow takes known times to render, on the fake clock.
type slow struct {
	Base
	query, rest time.Duration
	content     Child
}

func (s *slow) Render() Child {
	s.AccessData(func() { s.AccessData(func() { time.Sleep(s.query) }) })
	time.Sleep(s.rest)
	return s.content
}

func TestMetricsAccountForKnownWork(t *testing.T) {
	withRig(t, func(r *rig) {
		inner := &slow{query: 20 * ms, rest: 30 * ms, content: Text("a")}
		outer := &live{render: func() Child { time.Sleep(7 * ms); return Row(inner) }}
		r.open(outer)
		start, startByView := r.app.Metrics(), r.app.ViewMetrics()
		if own := startByView["clientlib.live"]; own.RenderTime != 7*ms || start.RenderTime != 57*ms || start.SlowestRender != 50*ms {
			r.Errorf("the first frame cost %+v, of which the outer view %+v", start, own)
		}

		for _, step := range []struct {
			rest    time.Duration
			content Child
		}{{2 * ms, Text("b")}, {8 * ms, Text("c").Bold()}, {4 * ms, Row(Text("d"))}, {2 * ms, Row(Text("d"))}} {
			r.do(func() {
				inner.query, inner.rest, inner.content = ms, step.rest, step.content
				inner.Notify()
				time.Sleep(10 * ms) // the notify waits for this
			})
		}
		got, byView := r.app.Metrics().Since(start), r.app.ViewMetrics().Since(startByView)
		want := Metrics{
			Renders: 4, RenderTime: 20 * ms, SlowestRender: 9 * ms, DataTime: 4 * ms, StructureKept: 3, StructureChanged: 1,
			Commits: 3, Frames: 3, BytesSent: got.BytesSent, Latency: (13 + 19 + 15) * ms, SlowestLatency: 19 * ms,
		}
		if got != want || got.MeanRender() != 5*ms || got.MeanLatency() != 47*ms/3 || got.RepeatRate() != 0.75 {
			r.Errorf("in total\n%+v, want\n%+v", got, want)
		}
		own := byView["clientlib.slow"]
		if want.BytesSent = own.BytesSent; own != want || len(byView) != 1 || own.BytesSent == 0 || own.BytesSent >= got.BytesSent {
			r.Errorf("by view\n%+v, want\n%+v", byView, want)
		}
	})
}

func TestRowsCountTowardsTheOwnerOfTheirList(t *testing.T) {
	withRig(t, func(r *rig) {
		calls := uint64(0)
		s := r.open(staged(List(1000, func(i int) Child { calls++; return Textf("%d", i) }).RowHeight(20)))
		before := r.app.ViewMetrics()
		calls = 0
		r.deliver(s, input.Wheel{Y: 20})
		work := r.app.ViewMetrics().Since(before)
		if own := work["clientlib.stage"]; len(work) != 1 || calls == 0 || own.Rows != calls || own.RowsRequested != calls || own.Renders != 0 {
			r.Errorf("%d rows cost %+v", calls, work)
		}
	})
}

func TestPeaksGiveTheSlowestOfAnyLastStretch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var series []time.Duration
	var p peaks
	for i := range uint64(2000) {
		series = append(series, time.Duration(random.IntN(1000)))
		p.add(i+1, series[i])
		if from := random.Uint64N(i + 1); p.after(from) != slices.Max(series[from:]) {
			t.Fatalf("after %d of %d samples: %v", from, i+1, p.after(from))
		}
	}
	for i := range uint64(1000) {
		p.add(2001+i, time.Duration(5000-i))
	}
	if len(p) > maxPeaks || p.after(2999) < 4001 || p.after(3000) != 0 {
		t.Errorf("a falling series leaves %v", p)
	}
}

func TestTheDaemonHasTheMetricsAndAsksNothingOfAnIdleApp(t *testing.T) {
	withRig(t, func(r *rig) {
		near, far := net.Pipe()
		go r.engine.Serve(far, engine.Peer{})
		reader, err := Connect(r.Context(), Options{Conn: near})
		r.must(err)
		defer reader.Close()
		agree := func(asker *App) {
			r.Helper()
			began, total := time.Now(), r.app.Metrics().wire("").Stats()
			stats, err := asker.Stats(r.Context())
			r.must(err)
			want := []ipc.ViewStats{r.app.ViewMetrics()["clientlib.slow"].wire("clientlib.slow").Stats()}
			if c := stats.Clients[0]; c.App != total || !slices.Equal(c.Views, want) || time.Since(began) > 0 {
				r.Errorf("after %v the daemon has %+v and %+v, want %+v", time.Since(began), c.App, c.Views, want)
			}
		}
		view := &slow{query: ms, rest: ms, content: Text("a")}
		r.open(view)
		agree(reader)
		r.do(view.Notify) // which sends no commit
		agree(reader)
		r.do(view.Notify)
		agree(r.app)
		agree(reader)

		r.holding(func() {
			agree(reader)
			if r.rest(); len(r.wire.held) > 0 {
				r.Errorf("an idle app sent % x", r.wire.held)
			}
			r.do(view.Notify)
		})
		r.holding(func() { // as if it were stopped
			for _, want := range []time.Duration{100 * ms, 0} {
				began := time.Now()
				if _, err := reader.Stats(r.Context()); err != nil || time.Since(began) != want {
					r.Errorf("statistics took %v, want %v: %v", time.Since(began), want, err)
				}
			}
		})
		agree(reader)
	})
}
