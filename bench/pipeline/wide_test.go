package pipeline

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
)

// A feature is some content at a usual size, which is also timed at ten times that.
type feature struct {
	name  string
	usual int
	// build puts label among n of whatever the feature counts.
	build func(r *rand.Rand, n int, label ui.Child) ui.Element
}

func times(n int, label ui.Child, child func(i int) ui.Element) []ui.Child {
	children := []ui.Child{label}
	for i := range n {
		children = append(children, child(i))
	}
	return children
}

func wrapped(children []ui.Child) ui.Element {
	return ui.Row(children...).CSS("flex-wrap", "wrap").Gap(16).Padding(16)
}

func paragraphs(word func(*rand.Rand, int) string) func(*rand.Rand, int, ui.Child) ui.Element {
	return func(r *rand.Rand, n int, label ui.Child) ui.Element {
		return ui.Column(times(n, label, func(int) ui.Element {
			words := make([]string, 100)
			for i := range words {
				words[i] = word(r, i%len(vocabulary))
			}
			return ui.Text(strings.Join(words, " "))
		})...).Gap(8)
	}
}

var foreignWords = strings.Fields("مرحبا بالعالم שלום עולם नमस्ते दुनिया สวัสดี 你好世界 こんにちは 안녕하세요 привет γειά 👍🏽 hello")

func foreignWord(r *rand.Rand, _ int) string { return foreignWords[r.IntN(len(foreignWords))] }

var features = []feature{
	{"Paragraphs of 100 words", 100, paragraphs(knownWord)},
	{"The same in ten scripts", 100, paragraphs(foreignWord)},
	{"Levels of nesting", 50, func(_ *rand.Rand, n int, label ui.Child) ui.Element {
		inner := ui.Box(label)
		for i := range n {
			inner = [...]func(...ui.Child) ui.Element{ui.Row, ui.Column}[i%2](ui.Text("."), inner).Grow(1)
		}
		return inner
	}},
	{"Cells of a grid", 1000, func(r *rand.Rand, n int, label ui.Child) ui.Element {
		cells := times(n, label, func(int) ui.Element { return ui.Text(knownWord(r, 0)) })
		return ui.Grid(cells...).CSS("grid-template-columns", "repeat(10, auto)")
	}},
	{"Cards with shadows", 100, func(r *rand.Rand, n int, label ui.Child) ui.Element {
		return wrapped(times(n, label, func(int) ui.Element {
			return ui.Box(ui.Text(knownWord(r, 2))).Size(100, 60).Radius(8).CSS("background", "white").CSS("box-shadow", "0 4px 16px #0006")
		}))
	}},
	{"Images of 256×256", 20, func(r *rand.Rand, n int, label ui.Child) ui.Element {
		return wrapped(times(n, label, func(int) ui.Element {
			pixels := image.NewGray(image.Rect(0, 0, 256, 256))
			for i := range pixels.Pix {
				pixels.Pix[i] = uint8(r.Uint32())
			}
			return ui.Image(ui.NewPicture(pixels)).Size(60, 60)
		}))
	}},
	{"Points of a chart", 10_000, func(r *rand.Rand, n int, label ui.Child) ui.Element {
		values := make([]float64, n)
		for i := 1; i < n; i++ {
			values[i] = values[i-1] + r.NormFloat64()
		}
		return ui.Column(label, ui.Of(widget.Chart{Label: "walk", Series: []widget.Series{{Values: values}}}).Height(600))
	}},
}

// TestWide times each feature's first frame, a new label within it, and a step of a resize.
func TestWide(t *testing.T) {
	if *sizes == "" {
		t.Skip("make bench-pipeline runs this")
	}
	fmt.Printf("\nMedian ms on the %s painter.\n\n| | First frame | One label | Resize |\n|---|--:|--:|--:|\n", *renderer)
	usual, fourK := image.Pt(1280, 800), image.Pt(3840, 2160)
	for _, f := range features {
		for _, n := range []int{f.usual, 10 * f.usual} {
			timeFeature(t, fmt.Sprintf("%s: %d", f.name, n), f, n, usual, 1)
		}
	}
	cards := features[4]
	timeFeature(t, "1000 cards in a 4K window", cards, 1000, fourK, 1)
	for _, windows := range []int{5, 50} {
		timeFeature(t, fmt.Sprintf("100 cards in each of %d windows", windows), cards, 100, usual, windows)
	}
}

func timeFeature(t *testing.T, title string, f feature, n int, size image.Point, count int) {
	t.Run(title, func(t *testing.T) {
		s, r := startSession(t), rand.New(rand.NewPCG(1, 1))
		var first, change, resize result
		for round := range *rounds {
			label := &row{label: "label"}
			roots := []ui.Element{f.build(r, n, label)}
			for range count - 1 {
				roots = append(roots, f.build(r, n, nil))
			}
			var windows []*ui.Surface
			first.add(s.time(func() []*ui.Surface {
				for _, root := range roots {
					window := ui.Window{Width: float32(size.X), Height: float32(size.Y)}
					windows = append(windows, s.Open(window, ui.Column(root.Shrink(0)).FontFamily("Inter").FontSize(13).Clip()))
				}
				return windows
			}))
			change.add(s.time(func() []*ui.Surface {
				label.label = fmt.Sprint("label ", round)
				label.Notify()
				return windows[:1]
			}))
			resize.add(s.time(func() []*ui.Surface {
				windows[0].Configure(func(w *ui.Window) { w.Width -= 10 })
				return windows[:1]
			}))
			for _, window := range windows {
				window.Close()
			}
		}
		fmt.Printf("| %s | %.1f | %.2f | %.1f |\n", title, first.median(), change.median(), resize.median())
	})
}
