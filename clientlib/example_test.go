package clientlib_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/present/cpu"
)

// Clock is a view: it has state, and is rendered when notified.
type Clock struct {
	ui.Base
	now time.Time
}

func (c *Clock) Mount(ctx context.Context) {
	c.Every(ctx, time.Second, func() { c.now = time.Now().UTC() })
}

func (c *Clock) Render() ui.Child {
	return ui.Row(Badge{"UTC"}, ui.Text(c.now.Format(time.TimeOnly)).TabularNums()).Gap(8).Padding(12)
}

// Badge is a widget: a plain struct that is rendered as part of its user.
type Badge struct{ Label string }

func (b Badge) Render() ui.Child {
	return ui.Text(b.Label).PaddingX(6).Radius(4).Background(ui.RGB(0xdde3ee))
}

func ExampleRun() {
	if err := ui.Run(context.Background(), ui.Window{Title: "Clock"}, &Clock{now: time.Now().UTC()}); err != nil {
		log.Fatal(err)
	}
}

func ExampleApp() {
	// This daemon is in the process. With no Conn, Connect finds the real one.
	daemon := engine.New(engine.Options{Painter: cpu.New(), Fonts: text.NewLibrary(text.Options{})})
	defer daemon.Close()
	near, far := net.Pipe()
	go daemon.Serve(far, engine.Peer{})

	ctx := context.Background()
	app, err := ui.Connect(ctx, ui.Options{Conn: near})
	if err != nil {
		panic(err)
	}
	clock := &Clock{}
	window := app.Open(ui.Window{Title: "Clock"}, clock)
	go func() {
		defer window.Close()
		for range 2 {
			root, err := window.Tree(ctx)
			fmt.Println(root.Children[1].Text, app.Metrics().Renders, err)
			clock.Update(func() { clock.now = clock.now.Add(time.Minute) })
		}
	}()
	fmt.Println(app.Run(ctx))
	// Output:
	// 00:00:00 1 <nil>
	// 00:01:00 2 <nil>
	// <nil>
}

func ExampleSlot() {
	// The host leaves a place, with a fallback.
	host := ui.Row(ui.Text("Menu"), ui.Slot("clock", ui.Text("No clock")).Flex(1))
	// Another process fills it: ui.Run(ctx, ui.Window{Slot: "clock"}, clock)
	if err := ui.Run(context.Background(), ui.Window{Width: 400, Height: 200}, host); err != nil {
		log.Fatal(err)
	}
}
