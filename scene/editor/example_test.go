package editor_test

import (
	"fmt"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene/editor"
)

func ExampleEditor_Edit() {
	e := editor.New(text.NewLibrary(text.Options{}).NewShaper(), 1<<20)
	e.Type("hello")
	seen := e.Version()
	e.Type(" there")

	// The client answers late, and what was typed meanwhile stays.
	e.Edit(ipc.Edit{Version: seen, End: 5, Text: "HELLO"})
	fmt.Println(e.Value())
	// Output: HELLO there
}
