package wgpu

// The enumerations. The constant TypeName is WGPUType_Name in the headers.
//
//nolint:revive // each is the type of that name in webgpu.h
type (
	AdapterType                    uint32
	AddressMode                    uint32
	BlendFactor                    uint32
	BlendOperation                 uint32
	BufferBindingType              uint32
	CallbackMode                   uint32
	CompositeAlphaMode             uint32
	FilterMode                     uint32
	LoadOp                         uint32
	MapAsyncStatus                 uint32
	PowerPreference                uint32
	PresentMode                    uint32
	PrimitiveTopology              uint32
	SamplerBindingType             uint32
	Status                         uint32
	StoreOp                        uint32
	SType                          uint32
	SurfaceGetCurrentTextureStatus uint32
	TextureDimension               uint32
	TextureFormat                  uint32
	TextureSampleType              uint32
	TextureViewDimension           uint32
	VertexFormat                   uint32
	VertexStepMode                 uint32
)

// The sets of flags.
//
//nolint:revive // each is the type of that name in webgpu.h
type (
	BufferUsage     uint64
	ColorWriteMask  uint64
	InstanceBackend uint64
	InstanceFlag    uint64
	MapMode         uint64
	ShaderStage     uint64
	TextureUsage    uint64
)

// The values that are used.
const (
	AdapterTypeCPU AdapterType = 3

	AddressModeClampToEdge AddressMode = 1

	BlendFactorOne              BlendFactor    = 2
	BlendFactorOneMinusSrcAlpha BlendFactor    = 6
	BlendOperationAdd           BlendOperation = 1

	BufferBindingTypeReadOnlyStorage BufferBindingType = 4

	BufferUsageMapRead BufferUsage = 0x01
	BufferUsageCopySrc BufferUsage = 0x04
	BufferUsageCopyDst BufferUsage = 0x08
	BufferUsageVertex  BufferUsage = 0x20
	BufferUsageStorage BufferUsage = 0x80

	CallbackModeAllowSpontaneous CallbackMode = 3

	ColorWriteMaskAll ColorWriteMask = 0xf

	CompositeAlphaModeAuto CompositeAlphaMode = 0

	FilterModeLinear FilterMode = 2

	InstanceBackendVulkan        InstanceBackend = 1
	InstanceFlagDiscardHalLabels InstanceFlag    = 4

	LoadOpLoad   LoadOp  = 1
	StoreOpStore StoreOp = 1

	MapAsyncStatusSuccess MapAsyncStatus = 1
	MapModeRead           MapMode        = 1

	PowerPreferenceLowPower PowerPreference = 1

	PresentModeFifo      PresentMode = 1
	PresentModeImmediate PresentMode = 3
	PresentModeMailbox   PresentMode = 4

	PrimitiveTopologyTriangleStrip PrimitiveTopology = 5

	SamplerBindingTypeFiltering SamplerBindingType = 2

	ShaderStageVertex   ShaderStage = 1
	ShaderStageFragment ShaderStage = 2

	StatusSuccess Status = 1

	STypeShaderSourceWGSL            SType = 2
	STypeSurfaceSourceXlibWindow     SType = 6
	STypeSurfaceSourceWaylandSurface SType = 7
	STypeInstanceExtras              SType = 0x30006

	SurfaceGetCurrentTextureStatusSuccessOptimal    SurfaceGetCurrentTextureStatus = 1
	SurfaceGetCurrentTextureStatusSuccessSuboptimal SurfaceGetCurrentTextureStatus = 2
	SurfaceGetCurrentTextureStatusTimeout           SurfaceGetCurrentTextureStatus = 3
	SurfaceGetCurrentTextureStatusOutdated          SurfaceGetCurrentTextureStatus = 4
	SurfaceGetCurrentTextureStatusLost              SurfaceGetCurrentTextureStatus = 5

	TextureDimension2D     TextureDimension     = 2
	TextureViewDimension2D TextureViewDimension = 2
	TextureSampleTypeFloat TextureSampleType    = 2

	TextureFormatR8Unorm    TextureFormat = 0x01
	TextureFormatRGBA8Unorm TextureFormat = 0x12
	TextureFormatBGRA8Unorm TextureFormat = 0x17

	TextureUsageCopySrc          TextureUsage = 0x01
	TextureUsageCopyDst          TextureUsage = 0x02
	TextureUsageTextureBinding   TextureUsage = 0x04
	TextureUsageRenderAttachment TextureUsage = 0x10

	VertexFormatUint32x2   VertexFormat   = 0x21
	VertexStepModeInstance VertexStepMode = 3
)

// Special values, which the headers define as WGPU_ and the name in capitals.
const (
	WholeSize           uint64 = 1<<64 - 1
	DepthSliceUndefined uint32 = 1<<32 - 1
)
