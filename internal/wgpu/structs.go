package wgpu

// The structures that only the binding fills in.
type (
	adapterInfo struct {
		nextInChain                               *chainedStruct
		vendor, architecture, device, description stringView
		backendType                               uint32
		adapterType                               AdapterType
		vendorID, deviceID                        uint32
	}
	bufferMapCallbackInfo struct {
		nextInChain                    *chainedStruct
		mode                           CallbackMode
		callback, userdata1, userdata2 uintptr
	}
	chainedStruct struct {
		next  *chainedStruct
		sType SType
	}
	color struct {
		r, g, b, a float64
	}
	deviceDescriptor struct {
		nextInChain                 *chainedStruct
		label                       string
		requiredFeatures            Array[uint32]
		requiredLimits              *Limits
		defaultQueue                queueDescriptor
		deviceLostCallbackInfo      deviceLostCallbackInfo
		uncapturedErrorCallbackInfo uncapturedErrorCallbackInfo
	}
	instanceCapabilities struct {
		nextInChain          *chainedStruct
		timedWaitAnyEnable   uint32
		timedWaitAnyMaxCount uintptr
	}
	instanceDescriptor struct {
		nextInChain *chainedStruct
		features    instanceCapabilities
	}
	instanceExtras struct {
		chain                                                   chainedStruct
		backends                                                InstanceBackend
		flags                                                   InstanceFlag
		dx12ShaderCompiler, gles3MinorVersion, glFenceBehaviour uint32
		dxcPath                                                 string
		dxcMaxShaderModel, dx12PresentationSystem               uint32
		budgetForDeviceCreation, budgetForDeviceLoss            *uint8
	}
	queueDescriptor struct {
		nextInChain *chainedStruct
		label       string
	}
	shaderModuleDescriptor struct {
		nextInChain *chainedStruct
		label       string
	}
	shaderSourceWGSL struct {
		chain chainedStruct
		code  string
	}
	storageTextureBindingLayout struct {
		nextInChain   *chainedStruct
		access        uint32
		format        TextureFormat
		viewDimension TextureViewDimension
	}
	stringView struct {
		// data is no Go pointer: Rust gives an empty string the address 1, and the runtime aborts on finding that on a stack.
		data   uintptr
		length uintptr
	}
	surfaceCapabilities struct {
		nextInChain  *chainedStruct
		usages       TextureUsage
		formats      Array[TextureFormat]
		presentModes Array[PresentMode]
		alphaModes   Array[CompositeAlphaMode]
	}
	surfaceDescriptor struct {
		nextInChain *chainedStruct
		label       string
	}
	surfaceSourceWaylandSurface struct {
		chain            chainedStruct
		display, surface uintptr
	}
	surfaceSourceXlibWindow struct {
		chain   chainedStruct
		display uintptr
		window  uint64
	}
	surfaceTexture struct {
		nextInChain *chainedStruct
		texture     Texture
		status      SurfaceGetCurrentTextureStatus
	}
	uncapturedErrorCallbackInfo struct {
		nextInChain                    *chainedStruct
		callback, userdata1, userdata2 uintptr
	}
	deviceLostCallbackInfo     bufferMapCallbackInfo
	requestAdapterCallbackInfo bufferMapCallbackInfo
	requestDeviceCallbackInfo  bufferMapCallbackInfo
)
