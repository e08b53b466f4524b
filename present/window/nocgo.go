//go:build !cgo

package window

import (
	"errors"

	"github.com/compositord/compositord/present"
)

// Wayland reports whether this build is for Wayland and not for X11.
const Wayland = false

// Run fails, because windows need cgo.
func Run(Options, func(present.Desktop) error) error {
	return errors.New("this build is headless only; pass --headless, or build again with CGO_ENABLED=1")
}
