// Command layout times the layout package beside Yoga's WebAssembly build from
// npm, and prints a Markdown table. Run it with make bench-layout.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"runtime/pprof"
	"strconv"
	"strings"
	"time"
)

type workload struct {
	title string
	shape
	count, nodes int
}

var workloads = []workload{
	{"100 rows", rows, 100, 501},
	{"1,000 rows", rows, 1_000, 5_001},
	{"10,000 rows", rows, 10_000, 50_001},
	{"100,000 rows", rows, 100_000, 500_001},
	{"10,000 rows in a scroller", scroller, 10_000, 50_003},
	{"200-deep nest", nest, 200, 401},
	{"Gallery of 10,000", gallery, 10_000, 30_001},
	{"100×100 grid", grid, 100, 10_001},
}

func main() {
	log.SetFlags(0)
	script := flag.String("yoga", "bench/layout/yoga.mjs", "the peer's script; empty leaves the peer out")
	only := flag.String("only", "", "a regular expression that chooses workloads by title")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this file")
	flag.Parse()
	if err := run(*script, *only, *profile); err != nil {
		log.Fatal(err)
	}
}

func run(script, only, profile string) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	heads := []string{"CPU ms", "", "Build", "Build again", "Cold"}
	for _, edit := range edits {
		heads = append(heads, edit.name)
	}
	printRow(append(heads, "Bytes a node"))
	fmt.Println("|---|---|" + strings.Repeat("--:|", len(heads)-1))
	for _, w := range workloads {
		if !chosen.MatchString(w.title) {
			continue
		}
		ours := measure(w)
		printResult(w.title, "layout", ours)
		if script != "" && w.name != grid.name { // Yoga has no grid
			if err := comparePeer(script, w, ours); err != nil {
				return err
			}
		}
	}
	return nil
}

func comparePeer(script string, w workload, ours result) error {
	// Yoga does not finish a deep nest.
	patience := 10*time.Second + time.Duration(w.nodes)*time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "node", script, w.name, strconv.Itoa(w.count))
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if ctx.Err() != nil {
		printRow([]string{"", fmt.Sprintf("yoga-layout: not done in %v", patience.Round(time.Second))})
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w; make bench-layout installs what it needs", cmd, err)
	}
	var peer result
	if err := json.Unmarshal(out, &peer); err != nil {
		return fmt.Errorf("%s: %w", cmd, err)
	}
	if peer.Height != ours.Height {
		return fmt.Errorf("%s: the first item is %v px high in Yoga and %v px here", w.title, peer.Height, ours.Height)
	}
	printResult("", "yoga-layout", peer)
	cells := []string{"", "speed-up"}
	for i, t := range ours.Times {
		cells = append(cells, significant(peer.Times[i]/t)+"×")
	}
	printRow(append(cells, ""))
	return nil
}

func printResult(title, engine string, r result) {
	cells := []string{title, engine}
	for _, t := range r.Times {
		cells = append(cells, significant(t))
	}
	printRow(append(cells, fmt.Sprintf("%.0f", r.Bytes)))
}

func printRow(cells []string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// significant writes two digits, and no exponent.
func significant(v float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", v), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
