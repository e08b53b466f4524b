package bus_test

import (
	"context"
	"fmt"
	"time"

	"github.com/compositord/compositord/ipc/bus"
)

func ExampleDial() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	client, err := bus.Dial(ctx, bus.Session)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer client.Close()

	windows, err := client.Windows(ctx)
	if err != nil {
		fmt.Println(err)
	}
	for _, w := range windows {
		fmt.Printf("%q has painted %d frames\n", w.Title, w.FramesPainted)
	}
}
