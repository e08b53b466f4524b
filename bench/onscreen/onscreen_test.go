package onscreen

import (
	"cmp"
	"flag"
	"image"
	"image/draw"
	"slices"
	"strings"
	"testing"
)

var (
	programNames = cellsOf(programs, func(p program) string { return p.name })

	period          = flag.Duration("measure", 0, "measure each workload for this long, and print the tables")
	rounds          = flag.Int("rounds", 5, "how often each time is measured; the median is printed")
	chosenPrograms  = flag.String("programs", strings.Join(programNames, ","), "what to measure")
	chosenWorkloads = flag.String("workloads", strings.Join(workloads, ","), "what to measure them on")
)

// choose returns the known names that a list has.
func choose(t *testing.T, list string, known []string) []string {
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.Contains(known, name) {
			t.Fatalf("unknown name %q; choose from %s", name, strings.Join(known, ","))
		}
	}
	return slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !slices.Contains(names, name) })
}

func TestWatchlist(t *testing.T) {
	if *period == 0 {
		checkOurWorkloads(t)
		return
	}
	r := report{workloads: choose(t, *chosenWorkloads, workloads), results: map[trial]result{}}
	for _, name := range choose(t, *chosenPrograms, programNames) {
		r.programs = append(r.programs, findProgram(name))
	}
	for _, workload := range r.workloads {
		r.compare(t, workload)
	}
	r.print()
}

// compare has the programs take turns, so that a machine whose speed drifts treats them alike.
func (r report) compare(t *testing.T, workload string) {
	turns, all := *rounds, map[string][]result{}
	if workload == idle || workload == memory {
		turns = 1
	}
	for range turns {
		for _, p := range r.programs {
			t.Run(workload+"/"+p.name, func(t *testing.T) { all[p.name] = append(all[p.name], run(newStage(t, p), workload)) })
		}
	}
	for name, results := range all {
		slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.figure, b.figure) })
		r.results[trial{name, workload}] = results[len(results)/2]
	}
}

func run(s *stage, workload string) result {
	var c cost
	switch workload {
	case startUp:
		return result{figure: s.measureStart()}
	case memory:
		sizes := s.measureMemory()
		return result{figure: sizes[len(sizes)-1], sizes: sizes}
	case resize:
		c = s.measureResize(*period)
	default:
		s.keep(s.launch(workload), workload)
		c = s.measure(*period, &s.observer.frames)
	}
	if (c.fps == 0) != (workload == idle) {
		s.t.Fatalf("it drew %.1f frames a second", c.fps)
	}
	return result{figure: c.total(), cost: c}
}

// checkOurWorkloads also makes sure that the checks of screenshots can fail.
func checkOurWorkloads(t *testing.T) {
	s := newStage(t, findProgram("cpu"))
	for i, workload := range []string{idle, tickOne, tickAll, scroll, spinner} {
		s.display.Screen().Cover(window)
		screenshot := s.launch(workload)
		s.apps[i].Stop()
		if workload != idle && checkMotion(screenshot, screenshot, workload) == nil {
			t.Errorf("a still picture passes for %s", workload)
		}
		draw.Draw(screenshot, price.cell(20).Union(price.cell(21)), image.NewUniform(background), image.Point{}, draw.Src)
		if checkPicture(screenshot, workload) == nil {
			t.Errorf("a picture that lacks a price passes for %s", workload)
		}
	}
	s.display.Screen().Cover(window)
	if checkGrown(s.launch(idle), image.Pt(-stride.X, 0)) == nil {
		t.Error("a picture of another width passes")
	}
	s.grow()
	if s.observer.frames.Load() == 0 {
		t.Error("no frame was counted")
	}
}
