package clientlib

import (
	"maps"
	"sync"
)

// defaults holds the colours that every window has, unless its theme says otherwise.
var defaults = struct {
	sync.Mutex
	theme Theme
}{theme: Theme{}}

// NewToken gives name a light and a dark colour in every window that is opened
// from now on, and returns its [Token]. Call it to initialize a package's variables.
// A later call for the same name overrides it, as does [Window.Theme].
func NewToken(name string, light, dark Color) Color {
	defaults.Lock()
	defer defaults.Unlock()
	defaults.theme[name] = ThemeColor{light, dark}
	return Token(name)
}

// Complete returns a copy of t with the colours of [NewToken] that it lacks.
func (t Theme) Complete() Theme {
	defaults.Lock()
	defer defaults.Unlock()
	all := maps.Clone(defaults.theme)
	maps.Copy(all, t)
	return all
}
