package main

import (
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
)

// result is one line of the table. yoga.mjs prints the same as JSON.
type result struct {
	Times  []float64 // CPU milliseconds: to build, to build again, for a cold layout, and for each of edits
	Bytes  float64   // for a node
	Height float64   // of the first row or card, to show that both engines did the same job
}

// edits are the changes that are timed, each with the layout that follows it.
var edits = []struct {
	name  string
	apply func(s *subject, round int)
}{
	{"No change", func(*subject, int) {}},
	{"One label", func(s *subject, round int) { s.relabel(round * 7919 % len(s.labels)) }},
	{"Every 10th", func(s *subject, _ int) {
		for i := 0; i < len(s.labels); i += 10 {
			s.relabel(i)
		}
	}},
	{"New width", func(s *subject, round int) { s.width = geom.Unit(801+round%100) * geom.Px }},
	{"Swap two", func(s *subject, _ int) {
		a, b := len(s.order)/10, len(s.order)-1-len(s.order)/10
		s.order[a], s.order[b] = s.order[b], s.order[a]
		s.SetChildren(s.list, s.order)
	}},
}

const (
	samples    = 5
	sampleTime = 30 * time.Millisecond
)

// cpuTime includes every thread, so the garbage collector is paid for.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func timed(f func()) float64 {
	start := cpuTime()
	f()
	return float64(cpuTime()-start) / float64(time.Millisecond)
}

func median(times []float64) float64 {
	slices.Sort(times)
	return times[len(times)/2]
}

// perCall returns the median time of step, in batches long enough to measure.
func perCall(step func()) float64 {
	var times []float64
	for calls := 1; len(times) < samples; {
		spent := timed(func() {
			for range calls {
				step()
			}
		})
		if spent < float64(sampleTime/time.Millisecond) && len(times) == 0 {
			calls *= 2
		} else {
			times = append(times, spent/float64(calls))
		}
	}
	return median(times)
}

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// timeRebuild times building where a tree of the same shape has just been freed. A
// new tree also pays for fresh memory, and for a cycle of the collector.
func timeRebuild(w workload) float64 {
	s := newSubject(w.nodes)
	s.Tree = layout.NewTree(layout.Options{Measurer: s})
	w.build(s, w.count)
	var times []float64
	for range samples {
		s.Free(s.root)
		s.labels = s.labels[:0]
		times = append(times, timed(func() { w.build(s, w.count) }))
	}
	return median(times)
}

func measure(w workload) result {
	var s *subject
	var builds, colds []float64
	var before float64
	for range samples {
		s = newSubject(w.nodes)
		before = liveHeap()
		builds = append(builds, timed(func() {
			s.Tree = layout.NewTree(layout.Options{Measurer: s})
			w.build(s, w.count)
		}))
		colds = append(colds, timed(s.layOut))
	}
	bytes := (liveHeap() - before) / float64(w.nodes)
	r := result{Times: []float64{median(builds), timeRebuild(w), median(colds)}, Bytes: bytes}
	s.order = slices.Clone(s.Children(s.list))
	r.Height = s.Box(s.order[0]).H.Pixels()
	for _, edit := range edits {
		round := 0
		r.Times = append(r.Times, perCall(func() {
			edit.apply(s, round)
			s.layOut()
			round++
		}))
	}
	return r
}
