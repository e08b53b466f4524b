package wgpu

import "sync/atomic"

var live atomic.Int64

// Live returns the number of objects in the process that are not yet released.
func Live() int { return int(live.Load()) }

// counted notes that the library has handed over an object.
func counted[T ~uintptr](object T) T {
	if object != 0 {
		live.Add(1)
	}
	return object
}

// release does nothing for the zero handle.
func release[T ~uintptr](function uintptr, object T) {
	if object != 0 {
		call(function, uintptr(object))
		live.Add(-1)
	}
}

// Release frees a once nothing else uses it.
func (a Adapter) Release() { release(lib.AdapterRelease, a) }

// Release frees b once nothing else uses it.
func (b BindGroup) Release() { release(lib.BindGroupRelease, b) }

// Release frees b once nothing else uses it.
func (b BindGroupLayout) Release() { release(lib.BindGroupLayoutRelease, b) }

// Release frees b once nothing else uses it.
func (b Buffer) Release() { release(lib.BufferRelease, b) }

// Release frees i once nothing else uses it.
func (i Instance) Release() { release(lib.InstanceRelease, i) }

// Release frees p once nothing else uses it.
func (p PipelineLayout) Release() { release(lib.PipelineLayoutRelease, p) }

// Release frees r once nothing else uses it.
func (r RenderPipeline) Release() { release(lib.RenderPipelineRelease, r) }

// Release frees s once nothing else uses it.
func (s Sampler) Release() { release(lib.SamplerRelease, s) }

// Release frees s once nothing else uses it.
func (s ShaderModule) Release() { release(lib.ShaderModuleRelease, s) }

// Release frees s once nothing else uses it.
func (s Surface) Release() { release(lib.SurfaceRelease, s) }

// Release frees t once nothing else uses it.
func (t Texture) Release() { release(lib.TextureRelease, t) }

// Release frees t once nothing else uses it.
func (t TextureView) Release() { release(lib.TextureViewRelease, t) }
