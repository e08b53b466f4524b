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

// Plain returns c with no token, for a node whose text colour is current.
func (t *Theme) Plain(c, current style.Color) style.Color {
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
	c.Token = ""
	return c
}

// Resolve returns c as painters take it.
func (t *Theme) Resolve(c, current style.Color) display.Color {
	c = t.Plain(c, current)
	times := func(channel uint8) uint8 { return uint8((uint32(channel)*uint32(c.A) + 127) / 255) }
	return display.Color{R: times(c.R), G: times(c.G), B: times(c.B), A: c.A}
}

// Tint returns c, or if that is unset the text colour at an opacity.
func (t *Theme) Tint(c, current style.Color, opacity float32) style.Color {
	if c == (style.Color{}) {
		c = t.Plain(current, current)
		c.A = uint8(float32(c.A) * opacity)
	}
	return t.Plain(c, current)
}
