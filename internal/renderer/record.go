package renderer

import (
	"errors"
	"os"
	"time"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/cpu"
	"github.com/compositord/compositord/present/gpu"
)

// Record is the path of a file in which a daemon tells its successors that the GPU
// has failed, so that one that keeps failing is left alone. The file holds a byte
// for each failure. If it cannot be written, each daemon tries the GPU afresh.
type Record string

const (
	// mostFailures lets a GPU have one reset, which is no rare thing.
	mostFailures = 2
	// memory is how long after the last failure all are forgotten.
	memory = 10 * time.Minute
)

func (r Record) failures() int {
	if info, err := os.Stat(string(r)); err == nil && time.Since(info.ModTime()) < memory {
		return int(info.Size())
	}
	return 0
}

func (r Record) set(failures int) {
	if failures == 0 {
		_ = os.Remove(string(r))
	} else {
		_ = os.WriteFile(string(r), make([]byte, failures), 0o600)
	}
}

// Open is like the function [Open], and also warms the painter up. It returns the
// CPU painter in place of a GPU that cannot paint, unless [GPU] is asked for and
// has never been lost.
func (r Record) Open(choice Choice) (painter present.Painter, why string, err error) {
	failures := r.failures()
	if choice == CPU {
		return r.openWarm(choice)
	} else if failures >= mostFailures {
		return cpu.New(), "the GPU has failed twice in a short time", nil
	}
	// A driver in trouble may end the process, so the attempt counts as failed until it returns.
	r.set(failures + 1)
	defer r.set(failures)
	if painter, why, err = r.openWarm(choice); err != nil && (choice == Auto || failures > 0) {
		return cpu.New(), "the GPU cannot be used: " + err.Error(), nil
	}
	return painter, why, err
}

func (r Record) openWarm(choice Choice) (painter present.Painter, why string, err error) {
	if painter, why, err = open(choice, r.NoteLoss); err != nil {
		return nil, "", err
	}
	if err := Warm(painter); err != nil {
		painter.Close()
		return nil, "", err
	}
	return painter, why, nil
}

// Lost reports whether a canvas's error means that the GPU is gone.
func Lost(err error) bool { return errors.Is(err, gpu.ErrDeviceLost) }

// NoteLoss records a loss of the GPU. A painter from [Record.Open] calls it by itself.
func (r Record) NoteLoss() { r.set(r.failures() + 1) }
