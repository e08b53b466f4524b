//go:build chromium

package layout_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

var (
	treeCount = flag.Int("trees", 3000, "how many random trees to compare")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first tree; 0 draws a fresh one")
	toReduce  = flag.Int("reduce", 3, "how many trees that differ to cut down and print")
	toRecord  = flag.Int("record", 0, "how many trees that agree to write to "+recordingFile)
)

// browser is a headless Chromium that lays out trees in testdata/chromium.html.
type browser struct {
	t       *testing.T
	batches chan []*element
	replies chan browserReply
}

type browserReply struct {
	Boxes [][]pixels
	Error string
}

func startBrowser(t *testing.T) *browser {
	b := &browser{t, make(chan []*element), make(chan browserReply, 1)}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("testdata")))
	mux.HandleFunc("/exchange", b.exchange)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)

	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root otherwise
	}
	cmd := exec.Command("chromium", append(args, server.URL+"/chromium.html")...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Stderr = new(bytes.Buffer) // a pipe, so that Wait outlasts every helper process
	if err := cmd.Start(); err != nil {
		t.Fatalf("this comparison needs Chromium on PATH: %v", err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	})
	b.receive() // the page is ready
	return b
}

// exchange takes the page's reply, and answers with the next batch.
func (b *browser) exchange(w http.ResponseWriter, r *http.Request) {
	var reply browserReply
	if err := json.NewDecoder(r.Body).Decode(&reply); err != nil {
		reply.Error = err.Error()
	}
	b.replies <- reply
	select {
	case batch := <-b.batches:
		_ = json.NewEncoder(w).Encode(batch) // a failure shows as a missing reply
	case <-b.t.Context().Done():
	}
}

func (b *browser) receive() (reply browserReply) {
	select {
	case reply = <-b.replies:
	case <-time.After(2 * time.Minute):
		reply.Error = "no reply"
	}
	if reply.Error != "" {
		b.t.Fatalf("Chromium: %s", reply.Error)
	}
	return reply
}

func (b *browser) record(trees []*element) (recordings []recording) {
	for chunk := range slices.Chunk(trees, 500) {
		var batch []*element
		for _, tree := range chunk {
			batch = append(batch, inViewport(tree))
		}
		b.batches <- batch
		for i, boxes := range b.receive().Boxes {
			recordings = append(recordings, recording{chunk[i], boxes})
		}
	}
	return recordings
}

// reduce removes nodes, declarations and words for as long as the engines still differ.
func (b *browser) reduce(r recording) recording {
	// Each round tries a few of the cuts, starting where the last one that worked was.
	for at, failed := 0, 0; ; {
		cuts := smaller(r.Tree)
		if failed >= len(cuts) {
			return r
		}
		at %= len(cuts)
		tried := b.record(cuts[at:min(at+8, len(cuts))])
		if i := slices.IndexFunc(tried, func(r recording) bool { return r.difference(b.t) != "" }); i >= 0 {
			r, at, failed = tried[i], at+i, 0
		} else {
			at, failed = at+len(tried), failed+len(tried)
		}
	}
}

// smaller returns every tree that is one cut away.
func smaller(tree *element) (cuts []*element) {
	cut := func(i int, change func(*element)) {
		c := tree.clone()
		for _, e := range c.all() {
			e.compiled = compiled{} // a cut may change what it inherits
		}
		change(c.all()[i])
		cuts = append(cuts, c)
	}
	for i, e := range tree.all() {
		for j, child := range e.Children {
			cut(i, func(e *element) { e.Children = slices.Delete(e.Children, j, j+1) })
			if len(child.Children) > 0 {
				cut(i, func(e *element) { *e = *e.Children[j] })
			}
		}
	}
	for i, e := range tree.all() {
		declarations := strings.FieldsFunc(e.CSS, func(r rune) bool { return r == ';' })
		for j := range declarations {
			cut(i, func(e *element) { e.CSS = strings.Join(slices.Delete(slices.Clone(declarations), j, j+1), ";") })
		}
		if e.Image != nil {
			cut(i, func(e *element) { e.Image = nil })
		}
		if e.Text != "" {
			cut(i, func(e *element) { _, e.Text, _ = strings.Cut(e.Text, "/") })
		}
	}
	return cuts
}

func TestFreshTreesAgreeWithChromium(t *testing.T) {
	seed := *firstSeed
	if seed == 0 {
		seed = uint64(rand.Uint32())
	}
	trees := make([]*element, *treeCount)
	nodes := 0
	for i := range trees {
		trees[i] = newGenerator(seed + uint64(i)).tree()
		nodes += len(trees[i].all())
	}
	b := startBrowser(t)
	var agreed []recording
	for i, r := range b.record(trees) {
		switch {
		case r.difference(t) == "":
			agreed = append(agreed, r)
		case i-len(agreed) < *toReduce:
			t.Logf("seed %d, cut down:\n%s", seed+uint64(i), b.reduce(r).difference(t))
		}
	}
	share := 100 * float64(len(agreed)) / float64(len(trees))
	t.Logf("%d of %d trees (%.2f%%) agree to half a pixel; %d nodes, from seed %d", len(agreed), len(trees), share, nodes, seed)
	if share < 99 {
		t.Error("at least 99% must agree")
	}
	if *toRecord > 0 {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		encoded := json.NewEncoder(w).Encode(agreed[:min(*toRecord, len(agreed))])
		if err := errors.Join(encoded, w.Close(), os.WriteFile(recordingFile, packed.Bytes(), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}
