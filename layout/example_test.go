package layout_test

import (
	"fmt"
	"log"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// labels measures one line of text in a monospaced font.
type labels map[layout.Node]string

func (l labels) Measure(leaf layout.Node, _ geom.Unit) layout.Metrics {
	size := geom.Size{W: geom.Unit(len(l[leaf])) * 8 * geom.Px, H: 16 * geom.Px}
	return layout.Metrics{Size: size, Baseline: 12 * geom.Px, LastBaseline: 12 * geom.Px}
}

func Example() {
	row := style.DefaultLayout()
	row.Padding = geom.AllSides(style.Px(4))
	row.JustifyContent = style.AlignSpaceBetween
	plain := layout.NewStyle(style.DefaultLayout())

	texts := labels{}
	tree := layout.NewTree(layout.Options{Measurer: texts})
	root, name, price := tree.NewBox(layout.NewStyle(row)), tree.NewLeaf(plain), tree.NewLeaf(plain)
	tree.SetChildren(root, []layout.Node{name, price})
	texts[name] = "AAPL"

	for _, text := range []string{"99.50", "100.25"} {
		texts[price] = text
		tree.Invalidate(price)
		if err := tree.Layout(root, layout.Exactly(200*geom.Px), layout.MaxContent); err != nil {
			log.Fatal(err)
		}
		box := tree.Box(price)
		fmt.Printf("%s is at x = %v, and %v wide\n", text, box.X.Pixels(), box.W.Pixels())
	}
	// Output:
	// 99.50 is at x = 156, and 40 wide
	// 100.25 is at x = 148, and 48 wide
}

func Example_grid() {
	page := style.DefaultLayout()
	page.Display = style.DisplayGrid
	page.ColumnGap = style.Px(10)
	page.GridTemplateColumns = style.Template{{
		Repeat: style.AutoFill,
		Tracks: []style.Track{{Min: style.Px(100), Max: style.Fr(1)}},
	}}
	square := style.DefaultLayout()
	square.AspectRatio = 1
	tile := layout.NewStyle(square)

	tree := layout.NewTree(layout.Options{})
	root := tree.NewBox(layout.NewStyle(page))
	for range 3 {
		tree.Append(root, tree.NewBox(tile))
	}
	if err := tree.Layout(root, layout.Exactly(250*geom.Px), layout.MaxContent); err != nil {
		log.Fatal(err)
	}
	for _, child := range tree.Children(root) {
		box := tree.Box(child)
		fmt.Println(box.X.Pixels(), box.Y.Pixels(), box.W.Pixels(), box.H.Pixels())
	}
	// Output:
	// 0 0 120 120
	// 130 0 120 120
	// 0 120 120 120
}
