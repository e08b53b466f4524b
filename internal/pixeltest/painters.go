package pixeltest

import (
	"sync"
	"testing"

	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/present"
)

// Choices lists the painters that every pixel test runs on.
var Choices = []renderer.Choice{renderer.CPU, renderer.GPU}

var opened = map[renderer.Choice]func() (present.Painter, error){}

func init() {
	for _, choice := range Choices {
		opened[choice] = sync.OnceValues(func() (present.Painter, error) {
			painter, _, err := renderer.Open(choice)
			return painter, err
		})
	}
}

// Painter returns one of [Choices], and fails the test if it cannot be opened.
// The process shares it, so nobody closes it.
func Painter(t testing.TB, choice renderer.Choice) present.Painter {
	t.Helper()
	painter, err := opened[choice]()
	if err != nil {
		t.Fatal(err)
	}
	return painter
}

// Painters runs test as a subtest on each painter.
func Painters(t *testing.T, test func(t *testing.T, p present.Painter)) {
	t.Helper()
	for _, choice := range Choices {
		t.Run(choice.String(), func(t *testing.T) { test(t, Painter(t, choice)) })
	}
}
