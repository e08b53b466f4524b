package draft

import (
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Token is the two values of a theme colour.
type Token struct{ Light, Dark style.Color }

// Theme resolves the colours that have names.
type Theme struct {
	Tokens map[string]Token
	Dark   bool
}

// maxAliases ends a chain of tokens that name one another.
const maxAliases = 8

// Resolve returns c as painters take it, for a node whose text colour is current.
func (t *Theme) Resolve(c, current style.Color) display.Color {
	for range maxAliases {
		if c.Token == "" {
			break
		}
		token, defined := t.Tokens[c.Token]
		switch {
		case c.Token == style.CurrentColor.Token:
			c = current
		case !defined:
			c.Token = ""
		case t.Dark:
			c = token.Dark
		default:
			c = token.Light
		}
	}
	times := func(channel uint8) uint8 { return uint8((uint32(channel)*uint32(c.A) + 127) / 255) }
	return display.Color{R: times(c.R), G: times(c.G), B: times(c.B), A: c.A}
}
