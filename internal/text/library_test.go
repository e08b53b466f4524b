package text

import (
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

func TestClientsShareParagraphs(t *testing.T) {
	f := newFixture(t)
	p := f.shape("shared")
	equalFont := f.Font(style.Font{Family: "Inter", Size: 13, Weight: 400})
	if f.NewShaper().Shape("shared", equalFont, style.LTR, nil) != p || f.shaper.Shape("shared", f.inter, style.RTL, nil) == p {
		t.Error("paragraphs are not shared by exactly their inputs")
	}

	before, private := f.Stats()["strings"], f.Private()
	cold := private.NewShaper().Shape("shared", f.inter, style.LTR, nil)
	if cold == p || f.Stats()["strings"] != before || private.Stats()["strings"].Misses != 1 || private.Font(f.inter.style.Value()).stack.Primary != runsOf(p)[0].Face {
		t.Error("a private library shares more or less than its faces")
	}
}

func TestFiguresTakeNoRoomInTheCache(t *testing.T) {
	f := newFixture(t)
	for _, figure := range []string{"230.51", "+1.25%", "12:30:05", "$1,204"} {
		f.shape(figure)
	}
	if stats := f.Stats()["strings"]; stats.Bytes != 0 || f.shape("0").Bytes() == 0 || f.Stats()["strings"].Bytes == 0 {
		t.Errorf("strings: %+v, then %+v", stats, f.Stats()["strings"])
	}
}

func TestOneShapedWordServesEverySize(t *testing.T) {
	f := newFixture(t)
	for size := range 50 {
		f.shaper.Shape("مرحبا", f.Font(style.Font{Family: "Inter", Size: 10 + float32(size)/7}), style.LTR, nil)
	}
	if words := f.Stats()["words"]; words.Misses != 1 || words.Hits != 49 {
		t.Errorf("words: %+v", words)
	}
}

func TestAllocations(t *testing.T) {
	f := newFixture(t)
	label, long := f.shape("pretty red table"), f.shape(prose(seeded(1), 5000))
	var buffer RunBuffer
	layout := long.Layout(&wrapping, 300*geom.Px)
	for name, c := range map[string]struct {
		do   func()
		most float64
	}{
		"a known string": {func() { f.shape("pretty red table") }, 0},
		"measuring":      {func() { label.Measure(&wrapping, geom.Max); long.Measure(&wrapping, 300*geom.Px) }, 0},
		"one line":       {func() { label.Layout(&wrapping, geom.Max) }, 1},
		"runs":           {func() { layout.Runs(3, &buffer) }, 0},
	} {
		if got := testing.AllocsPerRun(10, c.do); got > c.most {
			t.Errorf("%s: %v allocations", name, got)
		}
	}
	if bytes := label.Bytes(); bytes > 64+13*len(label.text) {
		t.Errorf("a label holds %d bytes", bytes)
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// The cache's own test goes to five million keys.
func TestDistinctStringsDisturbNobody(t *testing.T) {
	f := newFixture(t)
	var static []*Paragraph
	for _, word := range vocabulary(seeded(1), 500) {
		static = append(static, f.shape(word+" مرحبا"))
	}
	ticker := f.NewShaper()
	flood := func(from, to int) int64 {
		for i := from; i < to; i++ {
			ticker.Shape("the change is +"+strconv.Itoa(i), f.inter, style.LTR, nil)
		}
		return heapInUse()
	}
	if early, late := flood(0, 50_000), flood(50_000, 300_000); late-early > 64<<10 {
		t.Errorf("the heap grew by %d bytes", late-early)
	}
	for _, p := range static {
		if f.shape(p.text) != p {
			t.Fatalf("%q was shaped again", p.text)
		}
	}
}

func TestTinyCachesStayExactUnderManyClients(t *testing.T) {
	reference := newFixture(t)
	tiny := newLibrary(Options{GlyphMetricsBytes: 64 << 10, WordsBytes: 4 << 10, StringsBytes: 16 << 10}, reference.catalog)
	var clients sync.WaitGroup
	for client := range uint64(4) {
		clients.Go(func() {
			warm, cold := &fixture{Library: tiny, shaper: tiny.NewShaper()}, &fixture{Library: reference.Library, shaper: reference.NewShaper()}
			for i := range uint64(300) {
				got, _ := warm.randomParagraph(seeded(i/2 + client))
				want, _ := cold.randomParagraph(seeded(i/2 + client))
				if !slices.Equal(got.glyphs, want.glyphs) {
					t.Errorf("%+q differs", got.text)
				}
			}
		})
	}
	clients.Wait()
	for name, stats := range tiny.Stats() {
		if stats.Bytes > stats.Budget || stats.Evictions == 0 || stats.Hits == 0 {
			t.Errorf("%s: %+v", name, stats)
		}
	}
}
