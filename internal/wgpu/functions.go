package wgpu

// lib holds the library's functions, each named as in C without "wgpu". An
// address is called with purego.SyscallN, which costs a third of what a typed
// function does; those are for the calls that pass a structure by value.
var lib struct {
	AdapterGetInfo, AdapterGetLimits, AdapterRelease                                              uintptr
	BindGroupLayoutRelease, BindGroupRelease                                                      uintptr
	BufferGetConstMappedRange, BufferRelease, BufferUnmap                                         uintptr
	CommandBufferRelease, CommandEncoderBeginRenderPass, CommandEncoderCopyBufferToBuffer         uintptr
	CommandEncoderCopyTextureToBuffer, CommandEncoderCopyTextureToTexture, CommandEncoderFinish   uintptr
	CommandEncoderRelease                                                                         uintptr
	CreateInstance                                                                                uintptr
	DeviceCreateBindGroup, DeviceCreateBindGroupLayout, DeviceCreateBuffer                        uintptr
	DeviceCreateCommandEncoder, DeviceCreatePipelineLayout, DeviceCreateRenderPipeline            uintptr
	DeviceCreateSampler, DeviceCreateShaderModule, DeviceCreateTexture                            uintptr
	DeviceGetQueue, DevicePoll, DeviceRelease                                                     uintptr
	InstanceCreateSurface, InstanceRelease                                                        uintptr
	PipelineLayoutRelease                                                                         uintptr
	QueueRelease, QueueSubmitForIndex, QueueWriteBuffer                                           uintptr
	QueueWriteTexture                                                                             uintptr
	RenderPassEncoderDraw, RenderPassEncoderEnd, RenderPassEncoderRelease                         uintptr
	RenderPassEncoderSetBindGroup, RenderPassEncoderSetPipeline, RenderPassEncoderSetVertexBuffer uintptr
	RenderPipelineRelease                                                                         uintptr
	SamplerRelease                                                                                uintptr
	ShaderModuleRelease                                                                           uintptr
	SurfaceConfigure, SurfaceGetCapabilities, SurfaceGetCurrentTexture                            uintptr
	SurfacePresent, SurfaceRelease                                                                uintptr
	TextureCreateView, TextureRelease, TextureViewRelease                                         uintptr

	AdapterInfoFreeMembers         func(adapterInfo)
	AdapterRequestDevice           func(Adapter, *deviceDescriptor, requestDeviceCallbackInfo) uint64
	BufferMapAsync                 func(buffer Buffer, mode MapMode, offset, size uintptr, info bufferMapCallbackInfo) uint64
	InstanceRequestAdapter         func(Instance, *RequestAdapterOptions, requestAdapterCallbackInfo) uint64
	SurfaceCapabilitiesFreeMembers func(surfaceCapabilities)
}
