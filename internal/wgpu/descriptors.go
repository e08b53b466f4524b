package wgpu

// Array is a count and a pointer to that many values.
type Array[T any] struct {
	count uintptr
	first *T
}

// The handles of the library's objects.
//
//nolint:revive // each is the type of that name in webgpu.h
type (
	Adapter           uintptr
	BindGroup         uintptr
	BindGroupLayout   uintptr
	Buffer            uintptr
	CommandBuffer     uintptr
	CommandEncoder    uintptr
	Instance          uintptr
	PipelineLayout    uintptr
	RenderPassEncoder uintptr
	RenderPipeline    uintptr
	Sampler           uintptr
	ShaderModule      uintptr
	Surface           uintptr
	Texture           uintptr
	TextureView       uintptr
)

// BindGroupDescriptor describes a [BindGroup].
type BindGroupDescriptor struct {
	nextInChain *chainedStruct
	Label       string
	Layout      BindGroupLayout
	Entries     Array[BindGroupEntry]
}

// BindGroupEntry binds a range of a buffer, a sampler or a view.
type BindGroupEntry struct {
	nextInChain  *chainedStruct
	Binding      uint32
	Buffer       Buffer
	Offset, Size uint64
	Sampler      Sampler
	TextureView  TextureView
}

// BindGroupLayoutDescriptor describes a [BindGroupLayout].
type BindGroupLayoutDescriptor struct {
	nextInChain *chainedStruct
	Label       string
	Entries     Array[BindGroupLayoutEntry]
}

// BindGroupLayoutEntry declares a binding of the one kind that is set.
type BindGroupLayoutEntry struct {
	nextInChain    *chainedStruct
	Binding        uint32
	Visibility     ShaderStage
	Buffer         BufferBindingLayout
	Sampler        SamplerBindingLayout
	Texture        TextureBindingLayout
	storageTexture storageTextureBindingLayout
}

// BlendComponent is the equation for colour or alpha.
type BlendComponent struct {
	Operation            BlendOperation
	SrcFactor, DstFactor BlendFactor
}

// BlendState says how fragments combine with their target.
type BlendState struct {
	Color, Alpha BlendComponent
}

// BufferBindingLayout declares a buffer binding.
type BufferBindingLayout struct {
	nextInChain      *chainedStruct
	Type             BufferBindingType
	hasDynamicOffset uint32
	MinBindingSize   uint64
}

// BufferDescriptor describes a [Buffer].
type BufferDescriptor struct {
	nextInChain      *chainedStruct
	Label            string
	Usage            BufferUsage
	Size             uint64
	mappedAtCreation uint32
}

// ColorTargetState describes a pipeline's output. A nil Blend replaces.
type ColorTargetState struct {
	nextInChain *chainedStruct
	Format      TextureFormat
	Blend       *BlendState
	WriteMask   ColorWriteMask
}

// ConstantEntry sets a shader's override.
type ConstantEntry struct {
	nextInChain *chainedStruct
	Key         string
	Value       float64
}

// Extent3D is a size in texels.
type Extent3D struct {
	Width, Height, DepthOrArrayLayers uint32
}

// FragmentState is a pipeline's fragment stage.
type FragmentState struct {
	nextInChain *chainedStruct
	Module      ShaderModule
	EntryPoint  string
	Constants   Array[ConstantEntry]
	Targets     Array[ColorTargetState]
}

// Limits are what an adapter or a device allows.
type Limits struct {
	nextInChain                                                            *chainedStruct
	MaxTextureDimension1D, MaxTextureDimension2D, MaxTextureDimension3D    uint32
	MaxTextureArrayLayers                                                  uint32
	MaxBindGroups, MaxBindGroupsPlusVertexBuffers, MaxBindingsPerBindGroup uint32
	MaxDynamicUniformBuffersPerPipelineLayout                              uint32
	MaxDynamicStorageBuffersPerPipelineLayout                              uint32
	MaxSampledTexturesPerShaderStage, MaxSamplersPerShaderStage            uint32
	MaxStorageBuffersPerShaderStage, MaxStorageTexturesPerShaderStage      uint32
	MaxUniformBuffersPerShaderStage                                        uint32
	MaxUniformBufferBindingSize, MaxStorageBufferBindingSize               uint64
	MinUniformBufferOffsetAlignment, MinStorageBufferOffsetAlignment       uint32
	MaxVertexBuffers                                                       uint32
	MaxBufferSize                                                          uint64
	MaxVertexAttributes, MaxVertexBufferArrayStride                        uint32
	MaxInterStageShaderVariables                                           uint32
	MaxColorAttachments, MaxColorAttachmentBytesPerSample                  uint32
	MaxComputeWorkgroupStorageSize, MaxComputeInvocationsPerWorkgroup      uint32
	MaxComputeWorkgroupSizeX, MaxComputeWorkgroupSizeY                     uint32
	MaxComputeWorkgroupSizeZ, MaxComputeWorkgroupsPerDimension             uint32
}

// MultisampleState says how many samples a pixel has.
type MultisampleState struct {
	nextInChain            *chainedStruct
	Count, Mask            uint32
	alphaToCoverageEnabled uint32
}

// Origin3D is a position in texels.
type Origin3D struct {
	X, Y, Z uint32
}

// PipelineLayoutDescriptor describes a [PipelineLayout].
type PipelineLayoutDescriptor struct {
	nextInChain      *chainedStruct
	Label            string
	BindGroupLayouts Array[BindGroupLayout]
}

// PrimitiveState says how vertices form triangles.
type PrimitiveState struct {
	nextInChain                 *chainedStruct
	Topology                    PrimitiveTopology
	stripIndexFormat, frontFace uint32
	cullMode, unclippedDepth    uint32
}

// RenderPassColorAttachment is the target of a pass.
type RenderPassColorAttachment struct {
	nextInChain   *chainedStruct
	View          TextureView
	DepthSlice    uint32
	ResolveTarget TextureView
	LoadOp        LoadOp
	StoreOp       StoreOp
	clearValue    color
}

// RenderPassDescriptor describes a [RenderPassEncoder].
type RenderPassDescriptor struct {
	nextInChain                                                *chainedStruct
	Label                                                      string
	ColorAttachments                                           Array[RenderPassColorAttachment]
	depthStencilAttachment, occlusionQuerySet, timestampWrites uintptr
}

// RenderPipelineDescriptor describes a [RenderPipeline].
type RenderPipelineDescriptor struct {
	nextInChain  *chainedStruct
	Label        string
	Layout       PipelineLayout
	Vertex       VertexState
	Primitive    PrimitiveState
	depthStencil uintptr
	Multisample  MultisampleState
	Fragment     *FragmentState
}

// RequestAdapterOptions says which adapter is preferred.
type RequestAdapterOptions struct {
	nextInChain                       *chainedStruct
	featureLevel                      uint32
	PowerPreference                   PowerPreference
	forceFallbackAdapter, backendType uint32
	CompatibleSurface                 Surface
}

// SamplerBindingLayout declares a sampler binding.
type SamplerBindingLayout struct {
	nextInChain *chainedStruct
	Type        SamplerBindingType
}

// SamplerDescriptor describes a [Sampler].
type SamplerDescriptor struct {
	nextInChain                              *chainedStruct
	Label                                    string
	AddressModeU, AddressModeV, AddressModeW AddressMode
	MagFilter, MinFilter                     FilterMode
	mipmapFilter                             uint32
	LodMinClamp, LodMaxClamp                 float32
	compare                                  uint32
	MaxAnisotropy                            uint16
}

// SurfaceConfiguration describes the textures that a [Surface] hands out.
type SurfaceConfiguration struct {
	nextInChain   *chainedStruct
	device        uintptr
	Format        TextureFormat
	Usage         TextureUsage
	Width, Height uint32
	ViewFormats   Array[TextureFormat]
	AlphaMode     CompositeAlphaMode
	PresentMode   PresentMode
}

// TexelCopyBufferInfo is a picture in a buffer, whose rows are multiples of 256 bytes apart.
type TexelCopyBufferInfo struct {
	Layout TexelCopyBufferLayout
	Buffer Buffer
}

// TexelCopyBufferLayout locates rows in memory.
type TexelCopyBufferLayout struct {
	Offset                    uint64
	BytesPerRow, RowsPerImage uint32
}

// TexelCopyTextureInfo is a place in a texture.
type TexelCopyTextureInfo struct {
	Texture  Texture
	MipLevel uint32
	Origin   Origin3D
	aspect   uint32
}

// TextureBindingLayout declares a texture binding.
type TextureBindingLayout struct {
	nextInChain   *chainedStruct
	SampleType    TextureSampleType
	ViewDimension TextureViewDimension
	multisampled  uint32
}

// TextureDescriptor describes a [Texture].
type TextureDescriptor struct {
	nextInChain                *chainedStruct
	Label                      string
	Usage                      TextureUsage
	Dimension                  TextureDimension
	Size                       Extent3D
	Format                     TextureFormat
	MipLevelCount, SampleCount uint32
	ViewFormats                Array[TextureFormat]
}

// VertexAttribute is one input of a vertex shader.
type VertexAttribute struct {
	Format         VertexFormat
	Offset         uint64
	ShaderLocation uint32
}

// VertexBufferLayout says how a vertex buffer is read.
type VertexBufferLayout struct {
	StepMode    VertexStepMode
	ArrayStride uint64
	Attributes  Array[VertexAttribute]
}

// VertexState is a pipeline's vertex stage.
type VertexState struct {
	nextInChain *chainedStruct
	Module      ShaderModule
	EntryPoint  string
	Constants   Array[ConstantEntry]
	Buffers     Array[VertexBufferLayout]
}
