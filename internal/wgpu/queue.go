package wgpu

import (
	"cmp"
	"errors"
	"unsafe"
)

// WriteBuffer copies data, whose length and offset are multiples of 4, ahead of
// the next submission.
func (d *Device) WriteBuffer(buffer Buffer, offset uint64, data []byte) {
	if len(data) > 0 {
		call(lib.QueueWriteBuffer, d.queue, uintptr(buffer), uintptr(offset), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)))
	}
}

// WriteTexture copies rows of data ahead of the next submission.
func (d *Device) WriteTexture(to *TexelCopyTextureInfo, data []byte, layout *TexelCopyBufferLayout, size *Extent3D) {
	call(lib.QueueWriteTexture, d.queue, uintptr(unsafe.Pointer(to)), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)),
		uintptr(unsafe.Pointer(layout)), uintptr(unsafe.Pointer(size)))
}

// SubmissionIndex identifies submitted work. It is never zero.
type SubmissionIndex uint64

// Submit finishes and releases encoder, and queues its commands. If
// [Device.Err] has an error it returns that instead, because the library
// aborts on being given invalid commands.
func (d *Device) Submit(encoder CommandEncoder) (SubmissionIndex, error) {
	commands := counted(CommandBuffer(call(lib.CommandEncoderFinish, uintptr(encoder), 0)))
	defer release(lib.CommandBufferRelease, commands)
	release(lib.CommandEncoderRelease, encoder)
	if err := d.Err(); err != nil {
		return 0, err
	}
	return SubmissionIndex(call(lib.QueueSubmitForIndex, d.queue, 1, uintptr(unsafe.Pointer(&commands)))), nil
}

// Wait returns when the given work is done, and frees what only it was using.
// The zero index stands for no work.
func (d *Device) Wait(index SubmissionIndex) {
	if index != 0 && !d.isLost() { // on which the library would abort
		call(lib.DevicePoll, d.handle, 1, uintptr(unsafe.Pointer(&index)))
	}
}

// Read waits for all submitted work and lends use the first size bytes of buffer.
// No other goroutine may submit or wait meanwhile.
func (d *Device) Read(buffer Buffer, size int, use func([]byte)) error {
	status, message := await(mapCallback(), func(info bufferMapCallbackInfo) {
		lib.BufferMapAsync(buffer, MapModeRead, 0, uintptr(size), info)
		call(lib.DevicePoll, d.handle, 1, 0)
	})
	if MapAsyncStatus(status) != MapAsyncStatusSuccess {
		return cmp.Or(d.Err(), errors.New(message))
	}
	address := call(lib.BufferGetConstMappedRange, uintptr(buffer), 0, uintptr(size))
	use(unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size))
	call(lib.BufferUnmap, uintptr(buffer))
	return nil
}
