//go:build cgo

package window

import (
	"fmt"
	"image"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sharedPixels is a frame in memory that another process can map.
type sharedPixels []uint32

// sharePixels also returns a descriptor for the memory, which the caller closes.
func sharePixels(size image.Point) (fd int, pixels sharedPixels, err error) {
	count := size.X * size.Y
	fd, memory, err := mapMemory(4 * count)
	if err != nil {
		return 0, nil, fmt.Errorf("allocating a %d×%d frame: %w", size.X, size.Y, err)
	}
	return fd, unsafe.Slice((*uint32)(unsafe.Pointer(&memory[0])), count), nil
}

func mapMemory(size int) (fd int, memory []byte, err error) {
	if fd, err = unix.MemfdCreate("compositord-frame", unix.MFD_CLOEXEC); err != nil {
		return 0, nil, err
	}
	if err = unix.Ftruncate(fd, int64(size)); err == nil {
		memory, err = unix.Mmap(fd, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		unix.Close(fd)
	}
	return fd, memory, err
}

func (p sharedPixels) free() {
	_ = unix.Munmap(unsafe.Slice((*byte)(unsafe.Pointer(&p[0])), 4*len(p))) // it fails only for memory that is not mapped
}
