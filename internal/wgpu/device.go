package wgpu

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"unsafe"
)

// Device is an open adapter, with its queue.
type Device struct {
	Limits Limits
	// Lost, if set, is called once the device has stopped working. That may be
	// within a call of the library, which may then end the process.
	Lost func()

	adapter         Adapter
	handle, queue   uintptr
	onError, onLost uintptr // listeners

	mu        sync.Mutex
	err, lost error
}

// ErrDeviceLost is wrapped by every error once a device has stopped working.
var ErrDeviceLost = errors.New("the GPU device was lost")

func (d *Device) fail(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.err = cmp.Or(d.err, err) // later errors mostly follow from the first
}

func (d *Device) lose(message string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.lost == nil && d.Lost != nil {
		d.Lost()
	}
	d.lost = fmt.Errorf("%w: %s", ErrDeviceLost, message)
}

func (d *Device) isLost() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.lost != nil
}

// Err returns the first error since it was last called. An object whose
// creation failed is still released, and using it is a further error.
func (d *Device) Err() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	err := cmp.Or(d.lost, d.err)
	d.err = nil
	return err
}

// Release frees d once its objects are released.
func (d *Device) Release() {
	listeners.Delete(d.onError)
	listeners.Delete(d.onLost)
	release(lib.QueueRelease, d.queue)
	release(lib.DeviceRelease, d.handle)
}

func create[T ~uintptr, D any](d *Device, function uintptr, descriptor *D) T {
	return counted(T(call(function, d.handle, uintptr(unsafe.Pointer(descriptor)))))
}

// CreateBindGroup returns a set of resources for a shader.
func (d *Device) CreateBindGroup(descriptor *BindGroupDescriptor) BindGroup {
	return create[BindGroup](d, lib.DeviceCreateBindGroup, descriptor)
}

// CreateBindGroupLayout returns the type of a bind group.
func (d *Device) CreateBindGroupLayout(descriptor *BindGroupLayoutDescriptor) BindGroupLayout {
	return create[BindGroupLayout](d, lib.DeviceCreateBindGroupLayout, descriptor)
}

// CreateBuffer returns a buffer of zeros.
func (d *Device) CreateBuffer(descriptor *BufferDescriptor) Buffer {
	return create[Buffer](d, lib.DeviceCreateBuffer, descriptor)
}

// CreateCommandEncoder returns an encoder, which [Device.Submit] consumes.
func (d *Device) CreateCommandEncoder() CommandEncoder {
	return counted(CommandEncoder(call(lib.DeviceCreateCommandEncoder, d.handle, 0)))
}

// CreatePipelineLayout returns the types of a pipeline's bind groups.
func (d *Device) CreatePipelineLayout(descriptor *PipelineLayoutDescriptor) PipelineLayout {
	return create[PipelineLayout](d, lib.DeviceCreatePipelineLayout, descriptor)
}

// CreateRenderPipeline compiles a pipeline.
func (d *Device) CreateRenderPipeline(descriptor *RenderPipelineDescriptor) RenderPipeline {
	return create[RenderPipeline](d, lib.DeviceCreateRenderPipeline, descriptor)
}

// CreateSampler returns a way to filter textures.
func (d *Device) CreateSampler(descriptor *SamplerDescriptor) Sampler {
	return create[Sampler](d, lib.DeviceCreateSampler, descriptor)
}

// CreateShaderModule parses and checks WGSL.
func (d *Device) CreateShaderModule(code string) ShaderModule {
	source := &shaderSourceWGSL{chain: chainedStruct{sType: STypeShaderSourceWGSL}, code: code}
	return create[ShaderModule](d, lib.DeviceCreateShaderModule, &shaderModuleDescriptor{nextInChain: &source.chain})
}

// CreateTexture returns a texture of zeros.
func (d *Device) CreateTexture(descriptor *TextureDescriptor) Texture {
	return create[Texture](d, lib.DeviceCreateTexture, descriptor)
}

// CreateView returns a view of all of t.
func (t Texture) CreateView() TextureView {
	return counted(TextureView(call(lib.TextureCreateView, uintptr(t), 0)))
}
