// Logviewer shows a file, or its standard input, of any number of lines:
//
//	logviewer [-f] FILE
//	journalctl -f | logviewer
//
// It shows the first screen at once and reads on, also as the file grows or is rotated.
// Ctrl+F searches, and text can be selected and copied across any number of lines.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"

	ui "github.com/compositord/compositord/clientlib"
)

func main() {
	log.SetFlags(0)
	follow := flag.Bool("f", false, "start at the end, and stay there as lines arrive")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: logviewer [-f] [FILE]")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(context.Background(), flag.Arg(0), *follow); err != nil {
		log.Fatal("logviewer: ", err)
	}
}

func run(ctx context.Context, path string, follow bool) error {
	from := source{name: "Standard input", reader: os.Stdin}
	if path == "" || path == "-" {
		follow = true
	} else {
		file, err := openFile(path) // for as long as the process runs
		if err != nil {
			return err
		}
		from = file.source()
	}
	window := ui.Window{Title: from.name, AppID: "org.compositord.LogViewer", Width: 1100, Height: 720, MinWidth: 560, MinHeight: 240}
	v := newViewer(from, follow)
	app, err := ui.Connect(ctx, ui.Options{OnError: v.warn})
	if err != nil {
		return err
	}
	app.Open(window, v)
	return app.Run(ctx)
}
