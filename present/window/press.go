//go:build cgo

package window

import "github.com/compositord/compositord/internal/input"

// press is a key that went down or up, or a notch of the wheel. The wheel's codes are
// below those of any key.
type press struct {
	code     uint8
	state    uint16 // the modifiers and the group, which is one of up to four layouts
	released bool
}

const (
	evdevOffset  = 8 // from the kernel's code for a key to a keymap's
	modifierBits = 0xff
	groupShift   = 13
	maxGroups    = 4
)

// modifierMasks gives the meaning of the bits Shift, Control, Mod1 and Mod4.
var modifierMasks = map[uint16]input.Mods{
	1 << 0: input.Shift,
	1 << 2: input.Ctrl,
	1 << 3: input.Alt,
	1 << 6: input.Super,
}

func (p press) mods() input.Mods { return mods(modifierMasks, p.state) }

func (p press) group() uint16 { return p.state >> groupShift % maxGroups }

// bare returns a press of a key in a group, with no modifier.
func bare(code uint8, group uint16) press { return press{code: code, state: group << groupShift} }
