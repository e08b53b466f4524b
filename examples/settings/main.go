// Settings is a form with validation and a confirmation dialog. It writes the
// settings to standard output, as a line of JSON, each time that they are saved.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	ui "github.com/compositord/compositord/clientlib"
)

func main() {
	ctx := context.Background()
	app, err := ui.Connect(ctx, ui.Options{})
	if err != nil {
		log.Fatal(err)
	}
	open(app, func(s settings) error { return json.NewEncoder(os.Stdout).Encode(s) })
	if err := app.Run(ctx); err != nil {
		log.Fatal(err)
	}
}

// open shows the form in a window.
func open(app *ui.App, store func(settings) error) {
	f := &form{saved: defaults, draft: defaults, store: store}
	app.Open(ui.Window{Title: "Settings", Width: 620, Height: 730, OnCloseRequest: f.requestClose}, f)
}
