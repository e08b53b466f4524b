package renderer

import (
	"fmt"
	"path/filepath"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/cpu"
	"github.com/compositord/compositord/present/gpu"
)

// Open returns the painter for choice, and a phrase for the log that says why.
// Only [GPU] can fail, with one line that says what to do.
func Open(choice Choice) (painter present.Painter, why string, err error) { return open(choice, nil) }

// open calls lost, unless that is nil, when the GPU is.
func open(choice Choice, lost func()) (painter present.Painter, why string, err error) {
	const asked = "it was asked for"
	switch choice {
	case CPU:
		return cpu.New(), asked, nil
	case GPU:
		if painter, err = gpu.Open(gpu.Options{Lost: lost}); err != nil {
			return nil, "", fmt.Errorf("%w, or use --renderer cpu", err)
		}
		return painter, asked, nil
	default:
		painter, why = openBest("/dev", lost)
		return painter, why, nil
	}
}

// openBest looks in the directory of devices before it loads any driver.
func openBest(devices string, lost func()) (painter present.Painter, why string) {
	if !hasGPU(devices) {
		return cpu.New(), "there is no GPU device"
	}
	painter, err := gpu.Open(gpu.Options{HardwareOnly: true, Lost: lost})
	if err != nil {
		return cpu.New(), "the GPU cannot be used: " + err.Error()
	}
	return painter, "there is a hardware adapter"
}

// hasGPU reports whether the kernel offers a device of DRM, NVIDIA's driver or WSL.
func hasGPU(devices string) bool {
	for _, pattern := range []string{"dri/renderD*", "nvidiactl", "dxg"} {
		if found, _ := filepath.Glob(filepath.Join(devices, pattern)); len(found) > 0 {
			return true
		}
	}
	return false
}
