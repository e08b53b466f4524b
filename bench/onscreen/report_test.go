package onscreen

import (
	"fmt"
	"slices"
	"strings"
)

// leastFPS is the rate below which a figure is not one for 60 frames a second.
const leastFPS = 57

// result is what one workload cost one program.
type result struct {
	figure float64 // ms, or MiB with the most apps
	cost   cost
	sizes  []float64
}

type trial struct{ program, workload string }

// report prints results as Markdown.
type report struct {
	programs  []program
	workloads []string
	results   map[trial]result
}

func printRow(label string, cells []string) {
	fmt.Printf("| %s | %s |\n", label, strings.Join(cells, " | "))
}

func printHeader(label string, columns []string) {
	fmt.Println()
	printRow(label, columns)
	fmt.Printf("|---|%s\n", strings.Repeat("--:|", len(columns)))
}

func cellsOf[T any](values []T, format func(T) string) (cells []string) {
	for _, value := range values {
		cells = append(cells, format(value))
	}
	return cells
}

func (r report) print() {
	fmt.Printf("CPU time of all processes in ms a frame, or a step of a resize that is shown; idle in ms a second;\n"+
		"start in ms to the first frame, with the daemon running;\n"+
		"memory in MiB of PSS for %d apps, with the daemon and without the X server.\n", mostApps)
	r.printComparison("Without a GPU", "cpu")
	r.printComparison("GPU renderers", "gpu")
	r.printMemory()
	r.printProcesses()
}

// peers returns those that have the same kind of renderer.
func (r report) peers(renderer string) []program {
	return slices.DeleteFunc(slices.Clone(r.programs), func(p program) bool { return p.peer == "" || p.renderer != renderer })
}

// best returns the lowest of the peers' figures, if there is any.
func (r report) best(renderer, workload string, figure func(result) float64) (least float64, found bool) {
	for _, p := range r.peers(renderer) {
		if result, ok := r.results[trial{p.name, workload}]; ok && (!found || figure(result) < least) {
			least, found = figure(result), true
		}
	}
	return least, found
}

func (r report) printComparison(title, renderer string) {
	rows := slices.DeleteFunc(slices.Clone(r.programs), func(p program) bool { return p.renderer != renderer })
	if len(rows) == 0 {
		return
	}
	printHeader(title, r.workloads)
	for _, p := range rows {
		printRow(p.title, cellsOf(r.workloads, func(workload string) string { return r.cell(trial{p.name, workload}) }))
	}
	if peers := len(r.peers(renderer)); peers == 0 || peers == len(rows) {
		return
	}
	printRow("Against the best peer", cellsOf(r.workloads, func(workload string) string {
		ours, measured := r.results[trial{renderer, workload}]
		best, found := r.best(renderer, workload, func(r result) float64 { return r.figure })
		switch target, ok := targets[renderer][workload]; {
		case workload == idle || !measured || !found:
			return ""
		case ok && (ours.figure > target*best || ours.isSlow()):
			return fmt.Sprintf("**%.2f× (missed)**", ours.figure/best)
		default:
			return fmt.Sprintf("%.2f×", ours.figure/best)
		}
	}))
	printRow("Target", cellsOf(r.workloads, func(workload string) string {
		if target, ok := targets[renderer][workload]; ok {
			return fmt.Sprintf("%.2f×", target)
		} else if workload == idle {
			return "0"
		}
		return ""
	}))
}

func (r result) isSlow() bool { return r.cost.fps > 0 && r.cost.fps < leastFPS }

func (r report) cell(of trial) string {
	switch result, ok := r.results[of]; {
	case !ok:
		return "failed"
	case of.workload == startUp || of.workload == memory:
		return fmt.Sprintf("%.1f", result.figure)
	case result.isSlow():
		return fmt.Sprintf("%.2f (at %.0f fps)", result.figure, result.cost.fps)
	default:
		return fmt.Sprintf("%.2f", result.figure)
	}
}

func (r report) printMemory() {
	if !slices.Contains(r.workloads, memory) {
		return
	}
	var counts []string
	for apps := range mostApps {
		counts = append(counts, fmt.Sprint(apps+1))
	}
	printHeader("PSS in MiB, by apps", append(counts, "Saves memory"))
	for _, p := range r.programs {
		if result, ok := r.results[trial{p.name, memory}]; ok {
			cells := cellsOf(result.sizes, func(size float64) string { return fmt.Sprintf("%.0f", size) })
			printRow(p.title, append(cells, r.saving(p, result.sizes)))
		}
	}
}

// saving says from how many apps on one of our painters takes less than every peer.
func (r report) saving(p program, sizes []float64) string {
	if p.peer != "" {
		return ""
	}
	from := fmt.Sprintf("not up to %d", len(sizes))
	for i, size := range slices.Backward(sizes) {
		best, found := r.best(p.renderer, memory, func(r result) float64 { return r.sizes[i] })
		if !found {
			return ""
		} else if size >= best {
			break
		}
		from = fmt.Sprint("from ", i+1)
	}
	return from
}

func (r report) printProcesses() {
	timed := slices.DeleteFunc(slices.Clone(r.workloads), func(w string) bool { return w == startUp || w == memory })
	if len(timed) > 0 {
		printHeader("By process", []string{"Frames a second", "App", "Daemon", "X server", "All"})
	}
	for _, workload := range timed {
		for _, p := range r.programs {
			if result, ok := r.results[trial{p.name, workload}]; ok {
				c := result.cost
				times := cellsOf([]float64{c.client, c.daemon, c.server, c.total()}, func(ms float64) string { return fmt.Sprintf("%.3f", ms) })
				printRow(workload+": "+p.title, append([]string{fmt.Sprintf("%.1f", c.fps)}, times...))
			}
		}
	}
}
