package scenefile_test

import (
	"fmt"
	"strings"

	"github.com/compositord/compositord/clientlib/scenefile"
)

func ExampleRead() {
	const source = `{"root": {"children": [
  {"text": "0.42", "style": {"pading": 4}}
]}}`
	_, err := scenefile.Read(strings.NewReader(source), scenefile.Options{Name: "status.json"})
	fmt.Println(err)
	// Output: status.json:2:30: root.children[0].style: unknown property "pading"; did you mean "padding"?
}
