package gpu

import (
	"errors"
	"fmt"
	"image"
	"os"

	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// Options say which adapters will do.
type Options struct {
	// HardwareOnly refuses adapters that run on the processor, and does not load their drivers.
	HardwareOnly bool
	// Lost, if set, hears of the device's loss at once, since the library may end
	// the process before a canvas can return [ErrDeviceLost].
	Lost func()
}

// ErrDeviceLost is wrapped by a canvas's errors once the GPU has stopped
// working. Only a new process recovers.
var ErrDeviceLost = wgpu.ErrDeviceLost

// LiveObjects returns the number of WebGPU objects in the process, for tests of
// leaks. A painter keeps one for each kind of drawing that it has done.
func LiveObjects() int { return wgpu.Live() }

// Library loads the WebGPU library, as [Open] does, and says which file it is.
func Library() (string, error) { return wgpu.Load() }

// swapchainVariable, if set, has a software adapter present as hardware does, so
// that this can be tested where there is none.
const swapchainVariable = "COMPOSITORD_SWAPCHAIN"

type painter struct {
	instance  wgpu.Instance
	adapter   wgpu.Adapter
	name      string
	device    *wgpu.Device
	bilinear  wgpu.Sampler
	sliceCost int
	readsBack bool
	// These are bound for the draws that need no others.
	noPrimitives display.Primitives
	noTexture    *texture

	// turn gives one canvas at a time the queue, the device's errors and what
	// follows. Nobody holds it while waiting for a window's next texture.
	turn      quota.Share
	pipelines pipelines
	uploaded  int // bytes, ever
}

// Open returns a painter on the best Vulkan adapter. An error is one line that
// says what to do.
func Open(options Options) (present.Painter, error) {
	defer steerLoader(options)()
	p := &painter{turn: make(quota.Share, 1)}
	if err := p.open(options); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *painter) open(options Options) (err error) {
	if p.instance, err = wgpu.CreateInstance(wgpu.InstanceBackendVulkan); err != nil {
		return err
	}
	// An integrated GPU is ample, and spares a laptop from waking the other.
	if p.adapter, err = p.instance.RequestAdapter(&wgpu.RequestAdapterOptions{PowerPreference: wgpu.PowerPreferenceLowPower}); err != nil {
		return errors.New("WebGPU found no adapter; install a Vulkan driver (on Debian, libvulkan1 and mesa-vulkan-drivers)")
	}
	var kind wgpu.AdapterType
	if p.name, kind = p.adapter.Info(); kind == wgpu.AdapterTypeCPU && options.HardwareOnly {
		return fmt.Errorf("the only adapter, %s, is software; install your GPU's Vulkan driver", p.name)
	}
	if p.sliceCost = hardwareSlice; kind == wgpu.AdapterTypeCPU {
		p.sliceCost, p.readsBack = softwareSlice, os.Getenv(swapchainVariable) == ""
	}
	if p.device, err = p.adapter.RequestDevice(p.adapter.Limits()); err != nil {
		return fmt.Errorf("cannot open the adapter %s: %w; update its Vulkan driver", p.name, err)
	}
	p.device.Lost = options.Lost
	p.pipelines = newPipelines(p.device)
	p.bilinear = p.device.CreateSampler(&wgpu.SamplerDescriptor{
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
		MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear, MaxAnisotropy: 1,
	})
	if p.noTexture, err = p.newTexture(image.Pt(1, 1), frameFormat, 0); err != nil {
		return err
	}
	_, err = p.mirrorPrimitives(&p.noPrimitives)
	return err
}

func (p *painter) Name() string    { return "gpu" }
func (p *painter) Adapter() string { return p.name }

func (*painter) WaitsForScreen() bool { return true }

func (p *painter) NewCanvas(shell present.Shell) (present.Canvas, error) {
	c := &canvas{painter: p}
	switch {
	case shell == nil:
		c.output = offscreen{c}
	case p.readsBack && !shell.Handle().Wayland:
		c.output = &readback{canvas: c, shell: shell}
	default:
		c.output = &swapchain{canvas: c, handle: shell.Handle()}
	}
	return c, nil
}

func (p *painter) Close() {
	p.noPrimitives.Release()
	p.noTexture.Release()
	p.bilinear.Release()
	p.pipelines.release()
	if p.device != nil {
		p.device.Release()
	}
	p.adapter.Release()
	p.instance.Release()
	*p = painter{}
}
