package scenefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
)

// upright returns the pixels of an image file the way up that its camera recorded.
func upright(pixels image.Image, file []byte) image.Image {
	orientation := orientationIn(jpegExif(file))
	if orientation < 2 || orientation > 8 {
		return pixels
	}
	stored := image.NewRGBA(image.Rectangle{Max: pixels.Bounds().Size()})
	draw.Draw(stored, stored.Rect, pixels, pixels.Bounds().Min, draw.Src)

	// Orientations 5 to 8 are 1 to 4 with the axes swapped first.
	swap, turn := orientation > 4, (orientation-1)%4
	size := stored.Rect.Max
	if swap {
		size.X, size.Y = size.Y, size.X
	}
	shown := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := image.Pt(x, y)
			if turn == 1 || turn == 2 {
				from.X = size.X - 1 - x
			}
			if turn >= 2 {
				from.Y = size.Y - 1 - y
			}
			if swap {
				from.X, from.Y = from.Y, from.X
			}
			shown.SetRGBA(x, y, stored.RGBAAt(from.X, from.Y))
		}
	}
	return shown
}

// jpegExif returns the TIFF structure in a JPEG's Exif segment, or nil.
func jpegExif(file []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	rest, isJPEG := bytes.CutPrefix(file, []byte("\xff\xd8"))
	for isJPEG && len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan {
		end := max(4, min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest)))
		if tiff, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == app1 {
			return tiff
		}
		rest = rest[end:]
	}
	return nil
}

// orientationIn returns the Orientation tag of a TIFF structure's first directory, or 0.
func orientationIn(tiff []byte) uint16 {
	const headerBytes, entryBytes, orientationTag = 8, 12, 0x0112
	if len(tiff) < headerBytes {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	entries := directory[2:]
	for count := order.Uint16(directory); count > 0 && len(entries) >= entryBytes; count, entries = count-1, entries[entryBytes:] {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
	}
	return 0
}
