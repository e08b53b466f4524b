//go:build chromium

package layout_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

var (
	treeCount = flag.Int("trees", 3000, "how many random trees to compare")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first tree; 0 draws a fresh one")
	toReduce  = flag.Int("reduce", 3, "how many trees that differ to cut down and print")
	toRecord  = flag.Int("record", 0, "how many trees that agree to write to "+recordingFile)
)

// browser is a headless Chromium that lays out trees in testdata/chromium.html.
type browser struct {
	t    *testing.T
	page *testenv.Browser
}

func (b *browser) record(trees []*element) (recordings []recording) {
	for chunk := range slices.Chunk(trees, 500) {
		var batch []*element
		for _, tree := range chunk {
			batch = append(batch, inViewport(tree))
		}
		var answer [][]pixels
		b.page.Ask(batch, &answer)
		for i, boxes := range answer {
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
	b := browser{t, testenv.StartBrowser(t, "testdata/chromium.html")}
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
