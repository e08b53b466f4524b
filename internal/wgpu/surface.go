package wgpu

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"
)

// CreateXlibSurface returns a surface for a window on an Xlib Display, which must outlive it.
func (i Instance) CreateXlibSurface(display uintptr, window uint64) (Surface, error) {
	if display == 0 || window == 0 {
		return 0, errors.New("the window has no Xlib handle")
	}
	source := &surfaceSourceXlibWindow{chain: chainedStruct{sType: STypeSurfaceSourceXlibWindow}, display: display, window: window}
	return i.createSurface(&source.chain), nil
}

// CreateWaylandSurface returns a surface for a wl_surface on a wl_display, which must both outlive it.
func (i Instance) CreateWaylandSurface(display, surface uintptr) (Surface, error) {
	if display == 0 || surface == 0 {
		return 0, errors.New("the window has no Wayland handle")
	}
	source := &surfaceSourceWaylandSurface{chain: chainedStruct{sType: STypeSurfaceSourceWaylandSurface}, display: display, surface: surface}
	return i.createSurface(&source.chain), nil
}

func (i Instance) createSurface(source *chainedStruct) Surface {
	descriptor := &surfaceDescriptor{nextInChain: source}
	return counted(Surface(call(lib.InstanceCreateSurface, uintptr(i), uintptr(unsafe.Pointer(descriptor)))))
}

// Configure gives s textures of d, in the first of modes that it supports. The
// library aborts on a configuration that it cannot meet, so this checks it first.
// No texture of s may be held, and no other goroutine may submit meanwhile.
func (s Surface) Configure(d *Device, config SurfaceConfiguration, modes ...PresentMode) error {
	if err := d.Err(); err != nil {
		return err
	}
	can := new(surfaceCapabilities)
	status := Status(call(lib.SurfaceGetCapabilities, uintptr(s), uintptr(d.adapter), uintptr(unsafe.Pointer(can))))
	defer lib.SurfaceCapabilitiesFreeMembers(*can)
	if can.usages&TextureUsageCopySrc != 0 {
		// The library reports CopyDst as CopySrc. Drivers offer both or neither.
		can.usages |= TextureUsageCopyDst
	}
	mode := slices.IndexFunc(modes, func(m PresentMode) bool { return slices.Contains(can.presentModes.slice(), m) })
	switch limit := d.Limits.MaxTextureDimension2D; {
	case status != StatusSuccess || mode < 0:
		return errors.New("the window is gone, or the adapter cannot present on its display")
	case !slices.Contains(can.formats.slice(), config.Format):
		return fmt.Errorf("the window has the texture formats %#x, and not %#x", can.formats.slice(), config.Format)
	case config.Usage&^can.usages != 0:
		return fmt.Errorf("the window's textures have the usage %#x, and not %#x", can.usages, config.Usage)
	case min(config.Width, config.Height) == 0 || max(config.Width, config.Height) > limit:
		return fmt.Errorf("a window cannot be %d×%d pixels; each side must be from 1 to %d", config.Width, config.Height, limit)
	}
	config.device, config.PresentMode = d.handle, modes[mode]
	call(lib.SurfaceConfigure, uintptr(s), uintptr(unsafe.Pointer(&config)))
	return nil
}

// CurrentTexture returns the next texture of a configured surface, which is
// released after [Surface.Present]. It is zero unless the status is a success.
func (s Surface) CurrentTexture() (Texture, SurfaceGetCurrentTextureStatus) {
	current := new(surfaceTexture)
	call(lib.SurfaceGetCurrentTexture, uintptr(s), uintptr(unsafe.Pointer(current)))
	return counted(current.texture), current.status
}

// Present shows the current texture. No other goroutine may submit meanwhile.
// What is wrong with a surface shows in the status of its next texture.
func (s Surface) Present() { call(lib.SurfacePresent, uintptr(s)) }
