package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/ipc"
)

const indent = "  "

// escape writes as \uXXXX the characters from first on that would steer a
// terminal or reorder its text.
func escape(text string, first rune) string {
	steers := func(r rune) bool {
		return r >= first && (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
	}
	if !strings.ContainsFunc(text, steers) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if steers(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// printable makes a client's text safe to print on one line.
func printable(text string) string { return escape(strings.ToValidUTF8(text, "\ufffd"), 0) }

// writeJSON writes value in one piece, and on one line if indent is empty.
func writeJSON(w io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(escapedJSON{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// escapedJSON takes a whole value in each write. The encoder has escaped what is below
// a space, and whatever else steers a terminal can only be in strings.
type escapedJSON struct{ io.Writer }

func (w escapedJSON) Write(value []byte) (int, error) {
	if !slices.ContainsFunc(value, func(b byte) bool { return b > '~' }) {
		return w.Writer.Write(value)
	}
	_, err := io.WriteString(w.Writer, escape(string(value), ' '))
	return len(value), err
}

// writeLayout writes JSON with a box on each line, as tools that work by lines like it.
func writeLayout(w io.Writer, root *scenefile.Box) error {
	var out bytes.Buffer
	writeBox(&out, root, "\n")
	out.WriteByte('\n')
	_, err := escapedJSON{w}.Write(out.Bytes())
	return err
}

func writeBox(out *bytes.Buffer, b *scenefile.Box, newline string) {
	line := append(out.AvailableBuffer(), '{')
	if b.ID != "" {
		line, _ = jsontext.AppendQuote(append(line, `"id": `...), b.ID) // it was read from JSON, so it is UTF-8
		line = append(line, ", "...)
	}
	for i, length := range [...]float64{b.X, b.Y, b.Width, b.Height} {
		line = append(line, [...]string{`"x": `, `, "y": `, `, "width": `, `, "height": `}[i]...)
		line = strconv.AppendFloat(line, length, 'f', -1, 64)
	}
	out.Write(append(line, `, "children": [`...))
	if len(b.Children) > 0 {
		inner := newline + indent
		for i := range b.Children {
			if i > 0 {
				out.WriteByte(',')
			}
			out.WriteString(inner)
			writeBox(out, &b.Children[i], inner)
		}
		out.WriteString(newline)
	}
	out.WriteString("]}")
}

func writeTree(w io.Writer, root ctl.Node) error {
	out := bufio.NewWriter(w)
	writeNode(out, &root, "")
	return out.Flush()
}

func writeNode(out *bufio.Writer, n *ctl.Node, margin string) {
	fmt.Fprintf(out, "%s%.6g×%.6g at %.6g,%.6g", margin, n.Width, n.Height, n.X, n.Y)
	if n.ID != "" {
		fmt.Fprintf(out, " #%s", printable(n.ID))
	}
	if n.Text != "" {
		fmt.Fprintf(out, " %q", n.Text)
	}
	if n.Value != nil {
		fmt.Fprintf(out, " = %#v", n.Value)
	}
	fmt.Fprintln(out)
	for i := range n.Children {
		writeNode(out, &n.Children[i], margin+indent)
	}
}

func newTable(w io.Writer) *tabwriter.Writer {
	return tabwriter.NewWriter(w, 0, 0, len(indent), ' ', 0)
}

func writeStats(w io.Writer, stats ipc.Stats) error {
	out := newTable(w)
	fmt.Fprintf(out, "renderer %s: %s\n", stats.Renderer, printable(stats.Adapter))

	fmt.Fprintln(out, "\nCLIENT\tPID\tUID\tNODES\tCOMMITS\tRECEIVED\tLAID OUT\tMEMORY\tGPU\tGLYPHS\tATLAS\tNAME")
	for _, c := range stats.Clients {
		fmt.Fprintf(out, "%d\t%d\t%d\t%d\t%d\t%s\t%d\t%s\t%s\t%d\t%s of %s\t%s\n", c.ID, c.PID, c.UID, c.Nodes, c.Commits,
			size(c.BytesReceived), c.NodesLaidOut, size(c.MemoryBytes), size(c.GPUBytes),
			c.Atlas.Glyphs, size(c.Atlas.Bytes), size(c.Atlas.Budget), printable(c.Name))
	}
	fmt.Fprintln(out, "\nWINDOW\tCLIENT\tSIZE\tSCALE\tPAINTED\tREUSED\tPIXELS DAMAGED\tUPLOADED\tDRAW CALLS\tANIMATING\tP50 MS\tP99 MS\tTITLE")
	for _, w := range stats.Windows {
		fmt.Fprintf(out, "%d\t%d\t%.6g×%.6g\t%g\t%d\t%d\t%d\t%s\t%d\t%d\t%.2f\t%.2f\t%s\n", w.ID, w.Client, w.Width, w.Height, w.Scale,
			w.FramesPainted, w.FramesReused, w.PixelsDamaged, size(w.BytesUploaded), w.DrawCalls, w.Animating,
			w.Latency.P50, w.Latency.P99, printable(w.Title))
	}
	for _, w := range stats.Windows {
		if len(w.Animators) > 0 {
			fmt.Fprintf(out, "window %d is kept awake by %s\n", w.ID, culprits(w.Animators))
		}
		if len(w.Overlays) > 0 {
			fmt.Fprintf(out, "window %d has overlays: %s\n", w.ID, strings.Join(w.Overlays, ", "))
		}
	}
	fmt.Fprintln(out, "\nCACHE\tHITS\tMISSES\tEVICTIONS\tSIZE\tBUDGET")
	for _, name := range slices.Sorted(maps.Keys(stats.Caches)) {
		c := stats.Caches[name]
		fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%s\t%s\n", name, c.Hits, c.Misses, c.Evictions, size(c.Bytes), size(c.Budget))
	}
	return out.Flush()
}

// culprits names the first few nodes, each with what it does.
func culprits(nodes []ipc.Culprit) string {
	const most = 4
	var names []string
	for _, n := range nodes[:min(len(nodes), most)] {
		name := fmt.Sprint("node ", n.Node)
		if n.ID != "" {
			name = "#" + printable(n.ID)
		}
		names = append(names, fmt.Sprintf("%s (%s)", name, n.Why))
	}
	if len(nodes) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

func size(bytes uint64) string {
	switch {
	case bytes < 1<<10:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
