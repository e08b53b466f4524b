package wgpu

import "unsafe"

// CopyBufferToBuffer copies size bytes.
func (e CommandEncoder) CopyBufferToBuffer(from Buffer, fromOffset uint64, to Buffer, toOffset, size uint64) {
	call(lib.CommandEncoderCopyBufferToBuffer, uintptr(e), uintptr(from), uintptr(fromOffset), uintptr(to), uintptr(toOffset), uintptr(size))
}

// CopyTextureToBuffer copies texels to a buffer.
func (e CommandEncoder) CopyTextureToBuffer(from *TexelCopyTextureInfo, to *TexelCopyBufferInfo, size *Extent3D) {
	call(lib.CommandEncoderCopyTextureToBuffer, uintptr(e), uintptr(unsafe.Pointer(from)), uintptr(unsafe.Pointer(to)), uintptr(unsafe.Pointer(size)))
}

// CopyTextureToTexture copies texels to another texture.
func (e CommandEncoder) CopyTextureToTexture(from, to *TexelCopyTextureInfo, size *Extent3D) {
	call(lib.CommandEncoderCopyTextureToTexture, uintptr(e), uintptr(unsafe.Pointer(from)), uintptr(unsafe.Pointer(to)), uintptr(unsafe.Pointer(size)))
}

// BeginRenderPass starts a pass, which must end before e is used again.
func (e CommandEncoder) BeginRenderPass(descriptor *RenderPassDescriptor) RenderPassEncoder {
	return counted(RenderPassEncoder(call(lib.CommandEncoderBeginRenderPass, uintptr(e), uintptr(unsafe.Pointer(descriptor)))))
}

// SetPipeline chooses the pipeline for later draws.
func (p RenderPassEncoder) SetPipeline(pipeline RenderPipeline) {
	call(lib.RenderPassEncoderSetPipeline, uintptr(p), uintptr(pipeline))
}

// SetBindGroup chooses resources for later draws.
func (p RenderPassEncoder) SetBindGroup(index uint32, group BindGroup) {
	call(lib.RenderPassEncoderSetBindGroup, uintptr(p), uintptr(index), uintptr(group), 0, 0)
}

// SetVertexBuffer chooses vertices or instances for later draws. Size is not zero.
func (p RenderPassEncoder) SetVertexBuffer(slot uint32, buffer Buffer, offset, size uint64) {
	call(lib.RenderPassEncoderSetVertexBuffer, uintptr(p), uintptr(slot), uintptr(buffer), uintptr(offset), uintptr(size))
}

// Draw draws instances of a run of vertices.
func (p RenderPassEncoder) Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32) {
	call(lib.RenderPassEncoderDraw, uintptr(p), uintptr(vertexCount), uintptr(instanceCount), uintptr(firstVertex), uintptr(firstInstance))
}

// End finishes and releases the pass.
func (p RenderPassEncoder) End() {
	call(lib.RenderPassEncoderEnd, uintptr(p))
	release(lib.RenderPassEncoderRelease, p)
}
