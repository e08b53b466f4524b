package main

import (
	"image"
	"math/rand/v2"
	"net"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/present/cpu"
)

func TestTickingSortingAndChoosing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := engine.New(engine.Options{Painter: cpu.New(), Fonts: text.NewLibrary(text.Options{})})
		defer e.Close()
		near, far := net.Pipe()
		go e.Serve(far, engine.Peer{})
		app, err := ui.Connect(t.Context(), ui.Options{Conn: near})
		testenv.Must(t, err)
		go app.Run(t.Context()) //nolint:errcheck // Tree returns the same error

		r := rand.New(rand.NewPCG(1, 1))
		list := newWatchlist(newMarket(r))
		surface := app.Open(window, list)
		tree := func() ui.Node {
			time.Sleep(time.Second)
			root, err := surface.Tree(t.Context())
			testenv.Must(t, err)
			return root
		}
		// click presses the middle of the node at a path, and returns the renders that follow.
		click := func(path ...int) uint64 {
			node, x, y := tree(), 0.0, 0.0
			for _, i := range path {
				node = node.Children[i]
				x, y = x+node.X, y+node.Y
			}
			before, at := app.Metrics(), image.Pt(int(x+node.Width/2), int(y+node.Height/2))
			for _, down := range []bool{true, false} {
				testenv.Must(t, e.Deliver(engine.Peer{}, 1, input.PointerButton{At: at, Down: down}))
			}
			tree()
			return app.Metrics().Since(before).Renders
		}

		for range 20 {
			app.Update(func() { list.tick(r) })
			tree()
		}
		if renders := click(2, 0, 0, 3); renders != 1 {
			t.Errorf("sorting by price rendered %d views", renders)
		}
		var symbols []string
		var prices []float64
		for _, table := range tree().Children[2].Children {
			for _, row := range table.Children[1].Children {
				price, err := strconv.ParseFloat(row.Children[3].Text, 64)
				testenv.Must(t, err)
				symbols, prices = append(symbols, row.Children[0].Text), append(prices, -price)
			}
		}
		if len(prices) != 40 || !slices.IsSorted(prices) {
			t.Errorf("prices, negated: %v", prices)
		}

		renders := click(2, 1, 1, 5)
		if title := tree().Children[1].Children[0].Children[0].Text; renders != 3 || title[:4] != symbols[25] {
			t.Errorf("choosing %s rendered %d views, and shows %q", symbols[25], renders, title)
		}
		warm, err := e.Screenshot(engine.Peer{}, 1)
		testenv.Must(t, err)
		cold, err := e.ColdScreenshot(engine.Peer{}, 1)
		testenv.Must(t, err)
		pixeltest.Equal(t, warm, cold)
	})
}
