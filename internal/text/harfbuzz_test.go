package text

import (
	"encoding/json"
	"math"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/style"
)

// corpus has texts that are one run each in the font named.
var corpus = []struct {
	name, family string
	direction    style.Direction
	features     string
	text         string
}{
	{"English", "Inter", style.LTR, "", "AVATAR, To. office -> (A-1) 3x9 12:30 +1.25% “Yes” — it’s €5"},
	{"tabular", "Inter", style.LTR, "tnum=1,zero=1,ss01=1", "1,111.00 -0.47% 69"},
	{"ligatures", "Noto Serif", style.LTR, "", "The difficult waffle of fjords, affluent Type"},
	{"no ligatures", "Noto Serif", style.LTR, "liga=0,smcp=1", "The difficult waffle"},
	{"Vietnamese", "Noto Sans", style.LTR, "", "Tiếng Việt và tie\u0302\u0301ng, q\u0323\u0307 1⁄2"},
	{"Greek", "Inter", style.LTR, "", "Ξεσκεπάζω την ψυχοφθόρα βδελυγμία"},
	{"Russian", "Inter", style.LTR, "", "Съешь же ещё этих мягких булок, Гала"},
	{"Arabic", "Noto Sans Arabic", style.RTL, "", "السَّلَامُ عَلَيْكُمْ، لا إله مرحبا بالعالم"},
	{"Urdu", "Noto Nastaliq Urdu", style.RTL, "", "یہ ایک خوبصورت تحریر ہے"},
	{"Hebrew", "Noto Sans Hebrew", style.RTL, "", "שָׁלוֹם עוֹלָם בְּרֵאשִׁית"},
	{"Hindi", "Noto Sans Devanagari", style.LTR, "", "नमस्ते दुनिया क्षत्रिय हिन्दी कर्म श्री"},
	{"Bengali", "Noto Sans Bengali", style.LTR, "", "আমি বাংলায় গান গাই কৌতুক ক্ষ"},
	{"Tamil", "Noto Sans Tamil", style.LTR, "", "வணக்கம் உலகம் கொண்டு"},
	{"Thai", "Noto Sans Thai", style.LTR, "", "สวัสดีชาวโลก น้ำ ที่ปู่"},
	{"Khmer", "Noto Sans Khmer", style.LTR, "", "សួស្តី ពិភពលោក"},
	{"Chinese", "Noto Sans CJK JP", style.LTR, "", "你好，世界。天地玄黃"},
	{"Japanese", "Noto Sans CJK JP", style.LTR, "", "アヴァター、データ"},
	{"Korean", "Noto Sans CJK JP", style.LTR, "", "안녕하세요 세계 \u1112\u1161\u11ab"},
	{"emoji", "Noto Color Emoji", style.LTR, "", "😀👩‍👩‍👧‍👦🇩🇪👍🏽1️⃣🏃‍♀️"},
}

type referenceGlyph struct {
	ID      int     `json:"g"`
	Advance float64 `json:"ax"`
	DX, DY  float64
}

// hbShape runs the real HarfBuzz. Results are in font units, from left to right.
func hbShape(t *testing.T, arguments ...string) (glyphs []referenceGlyph) {
	t.Helper()
	cmd := exec.Command("hb-shape", append(arguments, "--output-format=json", "--no-glyph-names", "--language=und")...)
	cmd.Env = append(cmd.Environ(), "LC_ALL=C.UTF-8") // it reads its arguments in the locale's encoding
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("hb-shape (from libharfbuzz-bin): %v", err)
	}
	if err := json.Unmarshal(out, &glyphs); err != nil {
		t.Fatal(err)
	}
	return glyphs
}

func checkAgainstHarfBuzz(t *testing.T, p *Paragraph, arguments ...string) {
	t.Helper()
	face := p.font.stack.Primary
	path, index := face.File()
	want := hbShape(t, append(arguments, "--font-file="+path, "--face-index="+strconv.Itoa(index), "--text="+p.text)...)
	runs := runsOf(p)
	got, scale := glyphsOf(runs), float64(p.font.size)/face.Metrics().UnitsPerEm
	if len(runs) != 1 || len(got) != len(want) {
		t.Fatalf("%d glyphs in %d runs; hb-shape has %d", len(got), len(runs), len(want))
	}
	pen, near := float64(runs[0].X), func(a float32, b float64) bool { return math.Abs(float64(a)-b) < 0.02 }
	for i, w := range want {
		if g := got[i]; int(g.ID) != w.ID || !near(g.X, pen+w.DX*scale) || !near(g.Y, -w.DY*scale) {
			t.Fatalf("glyph %d is %+v; hb-shape has %+v at %.3f", i, g, w, pen)
		}
		pen += w.Advance * scale
	}
	if !near(runs[0].X+runs[0].Width, pen) {
		t.Errorf("width %v; hb-shape has %v", runs[0].Width, pen)
	}
}

func TestGlyphsAgreeWithHarfBuzz(t *testing.T) {
	f := newFixture(t)
	for _, sample := range corpus {
		t.Run(sample.name, func(t *testing.T) {
			// A fractional size must not be rounded, and a long run is shaped in windows.
			font := f.installed(t, style.Font{Family: sample.family, Size: 13.02, Weight: 400, Features: sample.features})
			for _, text := range []string{sample.text, strings.Repeat(sample.text, 60)} {
				checkAgainstHarfBuzz(t, f.shaper.Shape(text, font, sample.direction, nil), "--features="+sample.features)
			}
		})
	}
}

// moduleFonts returns the directory of go-text's test fonts, which has a variable one.
func moduleFonts(t *testing.T) string {
	t.Helper()
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/go-text/typesetting").Output()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(strings.TrimSpace(string(out)), "font", "testdata")
}

func TestVariableWeightsHaveTheirOwnMetrics(t *testing.T) {
	library := NewLibrary(Options{FontDirs: []string{moduleFonts(t)}})
	shaper, last := library.NewShaper(), float32(0)
	for _, weight := range []int{300, 400, 555, 700} {
		s := style.Font{Family: "Selawik Variations test", Size: 20, Weight: float32(weight)}
		font := library.Font(s)
		p := shaper.Shape("ABC", font, style.LTR, nil)
		checkAgainstHarfBuzz(t, p, "--variations=wght="+strconv.Itoa(weight))
		run := runsOf(p)[0]
		if bold, _ := run.Face.Synthetic(); bold || run.Width <= last || run.Face != library.Font(s).stack.Primary {
			t.Errorf("weight %d: width %v after %v, synthetic %v", weight, run.Width, last, bold)
		}
		last = run.Width
	}
}
