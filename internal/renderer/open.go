package renderer

import (
	"errors"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/cpu"
)

// Open returns the painter for choice, and a phrase for the log that says why.
func Open(choice Choice) (painter present.Painter, why string, err error) {
	if choice == GPU {
		return nil, "", errors.New("this build has no GPU painter; use --renderer cpu")
	}
	return cpu.New(), "the only painter in this build", nil
}
