package text

import (
	"encoding/binary"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/compositord/compositord/layout/style"
)

func TestRandomlyDamagedFontsStillGiveText(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	f, random, directory := newFixture(t), seeded(1), t.TempDir()
	for _, sample := range []struct{ family, text string }{{"Noto Sans Thai", "สวัสดี น้ำ"}, {"Inter", "AV -> (1) e\u0301"}} {
		s := style.Font{Family: sample.family, Size: 13}
		path, _ := f.installed(t, s).stack.Primary.File()
		whole, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for round := range 40 {
			// Counts and offsets lie near the start of a table.
			data := slices.Clone(whole)
			record := data[12+16*random.IntN(int(binary.BigEndian.Uint16(data[4:]))):]
			table := data[binary.BigEndian.Uint32(record[8:]):][:binary.BigEndian.Uint32(record[12:])]
			for range 1 + random.IntN(8) {
				table[random.IntN(min(len(table), 16<<random.IntN(12)))] = byte(random.IntN(256))
			}
			if err := os.WriteFile(filepath.Join(directory, "font.ttf"), data, 0o600); err != nil {
				t.Fatal(err)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			library := NewLibrary(Options{FontDirs: []string{directory}})
			glyphs := glyphsOf(runsOf(library.NewShaper().Shape(sample.text, library.Font(s), style.LTR, nil)))
			runtime.ReadMemStats(&after)
			if allocated := after.TotalAlloc - before.TotalAlloc; len(glyphs) == 0 || allocated > 256<<20 {
				t.Errorf("%s, round %d, table %s: %d glyphs, %d bytes allocated", sample.family, round, record[:4], len(glyphs), allocated)
			}
		}
	}
}
