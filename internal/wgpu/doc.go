// Package wgpu binds the part of wgpu-native 27 that the GPU painter uses. Names
// and descriptors are those of the WebGPU standard's webgpu.h. The library is
// loaded at run time, with or without cgo.
//
// Descriptors are laid out as C's, and a test checks each against the headers.
// A Go string stands for a WGPUStringView, and an [Array] for a count and a pointer.
//
// The library ends the process on some errors. A [Device] collects all others
// for [Device.Err], and the calls that would abort check what they can first.
// Objects may be used from any goroutine, and each must be released once.
package wgpu
