package engine_test

import (
	"testing"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
)

func TestKeysWaitBehindAPaste(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		// The keys queue up for the input method, and reach the secret editor all at once.
		e.SetInputMethod(&shouter{user: hostUser, delay: promptly})
		e.SetClipboard(engine.Peer{UID: hostUser}, "pasted")
		a := startForm(t, e, hostUser, ipc.Window{})
		a.strike("\t\t")
		for range 2 {
			a.input(input.Keystroke{Key: input.Key{Name: "v", Mods: input.Ctrl}})
			a.strike("!")
		}
		if got := a.typed(); got != "\t\tpasted!pasted!" {
			t.Errorf("the editors hold %q", got)
		}
	})
}
