//go:build !cgo

package window

import (
	"errors"

	"github.com/compositord/compositord/present"
)

// HasFramebuffers reports whether windows can show the CPU painter's frames.
const HasFramebuffers = true

// Run fails, because windows need cgo.
func Run(Options, func(present.Desktop) error) error {
	return errors.New("this build is headless only; pass --headless, or build again with CGO_ENABLED=1")
}
