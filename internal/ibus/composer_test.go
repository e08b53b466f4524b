package ibus

import (
	"slices"
	"testing"

	"github.com/compositord/compositord/internal/input"
)

func TestAKeyThatAnEngineMakesUpMeansWhatATypedOneDoes(t *testing.T) {
	for _, test := range []struct {
		symbol, state uint32
		want          input.Event
	}{
		{'A', 1, input.Text{Text: "A"}},
		{0x1000000 + '한', 0, input.Text{Text: "한"}},
		{0xff08, 0, input.Key{Name: "backspace"}},
		{0xff51, 5, input.Key{Name: "left", Mods: input.Ctrl | input.Shift}},
		{'Z', 5, input.Key{Name: "z", Mods: input.Ctrl | input.Shift}},
		{' ', 8, input.Key{Name: "space", Mods: input.Alt}},
	} {
		var got []input.Event
		c := &composer{say: func(e input.Event) { got = append(got, e.(input.Keystroke).Meaning()...) }}
		if c.hear("ForwardKeyEvent", []any{test.symbol, uint32(0), test.state}); !slices.Equal(got, []input.Event{test.want}) {
			t.Errorf("keysym %#x with the mask %d gave %+v, want %+v", test.symbol, test.state, got, test.want)
		}
	}
}
