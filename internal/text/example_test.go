package text_test

import (
	"fmt"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

func Example() {
	library := text.NewLibrary(text.Options{})
	defaults := style.DefaultText()
	paragraph := library.NewShaper().Shape("Work follows change.", library.Font(defaults.Font), style.LTR, nil)

	layout := paragraph.Layout(&defaults.Flow, 110*geom.Px)
	var buffer text.RunBuffer
	for i, line := range layout.Lines {
		fmt.Printf("%q: %d glyphs\n", paragraph.Text()[line.Start:line.End], len(layout.Runs(i, &buffer)[0].Glyphs))
	}
	// Output:
	// "Work follows ": 12 glyphs
	// "change.": 7 glyphs
}
