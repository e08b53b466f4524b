package wgpu

import (
	"errors"
	"unsafe"
)

// CreateInstance loads the library, and with it the drivers of the given back ends.
func CreateInstance(backends InstanceBackend) (Instance, error) {
	if err := load(); err != nil {
		return 0, err
	}
	// Any flag replaces the defaults, which compile shaders to check indirect draws.
	extras := &instanceExtras{chain: chainedStruct{sType: STypeInstanceExtras}, backends: backends, flags: InstanceFlagDiscardHalLabels}
	descriptor := &instanceDescriptor{nextInChain: &extras.chain}
	return counted(Instance(call(lib.CreateInstance, uintptr(unsafe.Pointer(descriptor))))), nil
}

// RequestAdapter returns the best adapter. Software ones come last.
func (i Instance) RequestAdapter(options *RequestAdapterOptions) (Adapter, error) {
	adapter, message := await(objectCallback(), func(info bufferMapCallbackInfo) {
		lib.InstanceRequestAdapter(i, options, requestAdapterCallbackInfo(info))
	})
	if adapter == 0 {
		return 0, errors.New(message)
	}
	return counted(Adapter(adapter)), nil
}

// Info returns the adapter's name and type.
func (a Adapter) Info() (name string, kind AdapterType) {
	info := new(adapterInfo)
	call(lib.AdapterGetInfo, uintptr(a), uintptr(unsafe.Pointer(info)))
	defer lib.AdapterInfoFreeMembers(*info)
	return info.device.String(), info.adapterType
}

// Limits returns the best limits that a device can have.
func (a Adapter) Limits() Limits {
	limits := new(Limits)
	call(lib.AdapterGetLimits, uintptr(a), uintptr(unsafe.Pointer(limits)))
	return *limits
}

// RequestDevice opens the adapter with the given limits.
func (a Adapter) RequestDevice(limits Limits) (*Device, error) {
	d := &Device{Limits: limits, adapter: a}
	d.onError = listen(func(_ uintptr, message string) { d.fail(errors.New(message)) })
	d.onLost = listen(func(_ uintptr, message string) { d.lose(message) })
	descriptor := &deviceDescriptor{
		requiredLimits:              &limits,
		deviceLostCallbackInfo:      deviceLostCallbackInfo{mode: CallbackModeAllowSpontaneous, callback: objectCallback(), userdata1: d.onLost},
		uncapturedErrorCallbackInfo: uncapturedErrorCallbackInfo{callback: objectCallback(), userdata1: d.onError},
	}
	handle, message := await(objectCallback(), func(info bufferMapCallbackInfo) {
		lib.AdapterRequestDevice(a, descriptor, requestDeviceCallbackInfo(info))
	})
	if handle == 0 {
		d.Release()
		return nil, errors.New(message)
	}
	d.handle, d.queue = counted(handle), counted(call(lib.DeviceGetQueue, handle))
	return d, nil
}
