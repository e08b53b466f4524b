package fonts

import (
	"encoding/binary"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
)

var (
	system  = NewCatalog(nil, true)
	regular = Style{Weight: 400}
)

func describeFace(face *Face) (string, font.Aspect) {
	description := face.Font().Describe()
	return description.Family, description.Aspect
}

func TestFamilyLists(t *testing.T) {
	for names, want := range map[string]string{
		"Inter": "Inter", "nonesuch, inTER ,serif": "Inter", "nonesuch": "Noto Sans", "": "Noto Sans", "sans-serif": "Noto Sans",
		"serif": "Noto Serif", "monospace": "DejaVu Sans Mono", "system-ui": "Inter", "Go Mono": "Go Mono",
	} {
		if got, _ := describeFace(system.Stack(names, regular).Primary); got != want {
			t.Errorf("%q is %s, want %s (are the fonts installed? run make setup)", names, got, want)
		}
	}
	embedded := NewCatalog(nil, false)
	for names, want := range map[string]string{"Inter": "Go", "serif": "Go", "Inter,monospace": "Go Mono"} {
		stack := embedded.Stack(names, regular)
		if got, _ := describeFace(stack.Primary); got != want || stack.FaceFor([]rune("漢")) != stack.Primary {
			t.Errorf("without system fonts %q is %s", names, got)
		}
	}
}

func TestLinksToFontsAndTheirDirectoriesAreFollowedOnce(t *testing.T) {
	root, elsewhere := t.TempDir(), t.TempDir()
	font, _ := system.Stack("Inter", regular).Primary.File()
	for link, target := range map[string]string{
		filepath.Join(root, "shared"): elsewhere, filepath.Join(root, "again"): elsewhere, filepath.Join(root, "gone.ttf"): "nowhere",
		filepath.Join(elsewhere, "back"): root, filepath.Join(elsewhere, "Inter.OTF"): font,
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	if c := NewCatalog([]string{root, root + "/"}, false); c.Families() != 1 || len(c.families["inter"].files) != 1 {
		t.Errorf("found %d families: %v", c.Families(), c.installed)
	}
}

func TestStyles(t *testing.T) {
	for _, c := range []struct {
		family               string
		style                Style
		weight               font.Weight
		fakeBold, fakeItalic bool
	}{
		{"Inter", Style{500, true}, 500, false, false},
		{"Inter", Style{450, false}, 500, false, false},
		{"Inter", Style{350, false}, 300, false, false},
		{"Inter", Style{650, false}, 700, false, false},
		{"Inter", Style{1000, false}, 900, false, false},
		{"DejaVu Sans", Style{500, false}, 400, false, false},
		{"Noto Sans Thai", Style{400, true}, 400, false, true},
		{"Noto Sans Runic", Style{700, false}, 400, true, false},
		{"Noto Color Emoji", Style{700, true}, 400, false, false},
	} {
		face := system.Stack(c.family, c.style).Primary
		family, aspect := describeFace(face)
		if bold, italic := face.Synthetic(); family != c.family || aspect.Weight != c.weight || aspect.Stretch != font.StretchNormal || bold != c.fakeBold || italic != c.fakeItalic {
			t.Errorf("%+v: got %s %+v, synthetic %v %v", c, family, aspect, bold, italic)
		}
	}
}

func TestOnlyWhatIsDrawnIsLoadedAndNothingIsWritten(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	c := NewCatalog(nil, true)
	stack := c.Stack("Inter", regular)
	if face := stack.FaceFor([]rune("漢")); face == stack.Primary || face != stack.FaceFor([]rune("字")) {
		t.Error("two ideographs do not share a fallback face")
	}
	var loaded, mapped int
	for _, family := range c.families {
		for _, f := range family.files {
			if f.font != nil {
				loaded++
			}
			if f.cmap != nil {
				mapped++
			}
		}
	}
	if written, _ := os.ReadDir(home); loaded != 2 || mapped > 2 || len(written) > 0 {
		t.Errorf("%d fonts loaded, %d character maps read, %v written", loaded, mapped, written)
	}
}

// tableRecord returns the directory entry of a table.
func tableRecord(data []byte, tag string) []byte {
	return data[strings.Index(string(data[:512]), tag):]
}

func TestDamagedFontsCountAsMissing(t *testing.T) {
	path, _ := system.Stack("Inter", regular).Primary.File()
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	ruin := func(tag string) func([]byte) []byte {
		return func(data []byte) []byte {
			copy(data[binary.BigEndian.Uint32(tableRecord(data, tag)[8:]):], slices.Repeat([]byte{0xff}, 32))
			return data
		}
	}
	defer slog.SetDefault(slog.Default())
	for name, damage := range map[string]func([]byte) []byte{
		"empty":      func([]byte) []byte { return nil },
		"text":       func([]byte) []byte { return []byte("not a font at all") },
		"truncated":  func(data []byte) []byte { return data[:len(data)/2] },
		"huge table": func(data []byte) []byte { copy(tableRecord(data, "GPOS")[12:], "\xff\xff\xff\x00"); return data },
		"collection": func(data []byte) []byte { return append([]byte("ttcf\x00\x01\x00\x00\xff\xff\xff\xff"), data...) },
		"cmap":       ruin("cmap"),
		"no hhea":    func(data []byte) []byte { copy(tableRecord(data, "hhea"), "zzzz"); return data },
		"no outline": ruin("CFF "),
	} {
		var log strings.Builder
		slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
		directory := t.TempDir()
		if err := os.WriteFile(filepath.Join(directory, "bad.otf"), damage(slices.Clone(whole)), 0o600); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got, _ := describeFace(NewCatalog([]string{directory}, false).Stack("Inter", regular).Primary)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; got != "Go" || allocated > 32<<20 || strings.Count(log.String(), "bad.otf") != 1 {
			t.Errorf("%s: got %s, allocated %d, logged %q", name, got, allocated, log.String())
		}
	}
}
