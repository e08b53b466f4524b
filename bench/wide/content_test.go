package wide

import (
	"image"
	"math/rand/v2"
	"strings"
)

// node is content as a scene file has it, and what clientlib's elements are made of.
type node struct {
	ID       string    `json:"id,omitempty"`
	Type     string    `json:"type,omitempty"`
	Text     string    `json:"text,omitempty"`
	Src      string    `json:"src,omitempty"`
	Values   []float64 `json:"values,omitempty"`
	Style    css       `json:"style,omitempty"`
	Children []*node   `json:"children,omitempty"`

	pixels image.Image // of Src
}

type css map[string]string

func box(style css, children ...*node) *node { return &node{Style: style, Children: children} }

// label is the one node that is updated.
var label = &node{ID: "label", Text: "label"}

// scene is a scene file.
type scene struct {
	Width  int   `json:"width"`
	Height int   `json:"height"`
	Root   *node `json:"root"`
}

// A kind of content puts the label among n of whatever it counts.
type kind func(r *rand.Rand, n int) *node

func (k kind) scene(n int, size image.Point) scene {
	content := box(css{"flex": "none", "flex-direction": "column"}, k(rand.New(rand.NewPCG(1, 1)), n))
	return scene{size.X, size.Y, box(css{"flex-direction": "column", "overflow": "hidden", "font": "13px Inter"}, content)}
}

func labelAnd(n int, child func() *node) []*node {
	children := []*node{label}
	for range n {
		children = append(children, child())
	}
	return children
}

var (
	english = strings.Fields(`quiet brisk hollow narrow gentle sturdy ancient polished crooked tiny vast humble eager rough
		amber teal crimson ivory olive indigo lantern kettle ladder violin saddle compass anchor basket mirror pebble`)
	foreign = strings.Fields("مرحبا بالعالم שלום עולם नमस्ते दुनिया สวัสดี 你好世界 こんにちは 안녕하세요 привет γειά 👍🏽 hello")

	wrapping = css{"flex-wrap": "wrap", "gap": "16px", "padding": "16px"}
)

func sentence(r *rand.Rand, vocabulary []string, length int) *node {
	words := make([]string, length)
	for i := range words {
		words[i] = vocabulary[r.IntN(len(vocabulary))]
	}
	return &node{Text: strings.Join(words, " ")}
}

func paragraphs(vocabulary []string) kind {
	return func(r *rand.Rand, n int) *node {
		return box(css{"flex-direction": "column", "gap": "8px"}, labelAnd(n, func() *node { return sentence(r, vocabulary, 100) })...)
	}
}

func nest(_ *rand.Rand, n int) *node {
	inner := box(nil, label)
	for i := range n {
		inner = box(css{"flex-direction": [...]string{"row", "column"}[i%2], "flex-grow": "1"}, &node{Text: "."}, inner)
	}
	return inner
}

func grid(r *rand.Rand, n int) *node {
	return box(css{"display": "grid", "grid-template-columns": "repeat(10, auto)"}, labelAnd(n, func() *node { return sentence(r, english, 1) })...)
}

func cards(r *rand.Rand, n int) *node {
	card := css{"width": "100px", "height": "60px", "border-radius": "8px", "background": "white", "box-shadow": "0 4px 16px #0006"}
	return box(wrapping, labelAnd(n, func() *node { return box(card, sentence(r, english, 1)) })...)
}

func images(r *rand.Rand, n int) *node {
	return box(wrapping, labelAnd(n, func() *node {
		pixels := image.NewGray(image.Rect(0, 0, 256, 256))
		for i := range pixels.Pix {
			pixels.Pix[i] = uint8(r.Uint32())
		}
		return &node{Type: "image", pixels: pixels, Style: css{"width": "60px", "height": "60px"}}
	})...)
}

func chart(r *rand.Rand, n int) *node {
	values := make([]float64, n)
	for i := 1; i < n; i++ {
		values[i] = values[i-1] + r.NormFloat64()
	}
	return box(css{"flex-direction": "column"}, label, &node{Type: "chart", Values: values, Style: css{"height": "600px"}})
}

// A feature is a row of the table.
type feature struct {
	name  string
	usual int
	// show returns a scene with n of what the feature counts, and how many windows show it.
	show func(n int) (s scene, windows int)
}

var usualWindow, fourK = image.Pt(1280, 800), image.Pt(3840, 2160)

func (k kind) in(size image.Point) func(int) (scene, int) {
	return func(n int) (scene, int) { return k.scene(n, size), 1 }
}

var features = []feature{
	{"Paragraphs of 100 words", 100, paragraphs(english).in(usualWindow)},
	{"The same in mixed scripts", 100, paragraphs(foreign).in(usualWindow)},
	{"Levels of nesting", 50, kind(nest).in(usualWindow)},
	{"Cells of a grid with auto columns", 1000, kind(grid).in(usualWindow)},
	{"Cards with shadows", 100, kind(cards).in(usualWindow)},
	{"Cards in a 4K window", 100, kind(cards).in(fourK)},
	{"Images of 256×256, scaled down", 20, kind(images).in(usualWindow)},
	{"Points of a chart", 10_000, kind(chart).in(usualWindow)},
	{"Windows of 100 cards", 5, func(n int) (scene, int) { return kind(cards).scene(100, usualWindow), n }},
}
