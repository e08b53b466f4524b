package style

// Color is an sRGB colour with straight alpha, or the name of one that the
// daemon resolves. The zero value is transparent.
type Color struct {
	R, G, B, A uint8
	// Token, if set, names a theme colour, which CSS writes var(--name). The
	// channels are then the fallback for a theme that lacks it.
	Token string
}

// CurrentColor stands for the node's text colour.
var CurrentColor = Color{Token: "currentcolor"}

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color { return RGBA(hex<<8 | 0xff) }

// RGBA returns the colour 0xRRGGBBAA.
func RGBA(hex uint32) Color {
	return Color{R: uint8(hex >> 24), G: uint8(hex >> 16), B: uint8(hex >> 8), A: uint8(hex)}
}

// Token returns the theme colour with the given name.
func Token(name string) Color { return Color{Token: name} }

// Scheme chooses between the two values of every theme colour.
type Scheme uint8

// The schemes.
const (
	SchemeSystem Scheme = iota // whichever the daemon is set to
	SchemeLight
	SchemeDark
)
