package fonts

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	ot "github.com/go-text/typesetting/font/opentype"
)

// source is a font file, on disk or embedded.
type source struct {
	path string
	data []byte
}

// read runs parse on the fonts of the file, and survives its panics.
func (s source) read(parse func([]*ot.Loader) error) error {
	contents := io.NewSectionReader(bytes.NewReader(s.data), 0, int64(len(s.data)))
	if s.data == nil {
		opened, err := os.Open(s.path)
		if err != nil {
			return err
		}
		defer opened.Close()
		info, err := opened.Stat()
		if err != nil {
			return err
		}
		contents = io.NewSectionReader(opened, 0, info.Size())
	}
	return Guard(func() error {
		directories, err := readDirectories(contents)
		if err != nil {
			return err
		}
		loaders, err := ot.NewLoaders(directories)
		if err != nil {
			return err
		}
		return parse(loaders)
	})
}

// headBytes holds the table directories of nearly any file.
const headBytes = 4096

// bufferedHead reads the start of a file from memory, because go-text reads
// directories with one system call for each table.
type bufferedHead struct {
	head []byte
	file io.ReaderAt
}

func (b bufferedHead) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) <= int64(len(b.head)) {
		return copy(p, b.head[offset:]), nil
	}
	return b.file.ReadAt(p, offset)
}

// readDirectories checks that every table lies within the file, since go-text
// allocates whatever length a directory claims. It returns the file to parse.
func readDirectories(file *io.SectionReader) (*io.SectionReader, error) {
	head := make([]byte, min(headBytes, file.Size()))
	if _, err := file.ReadAt(head, 0); err != nil {
		return nil, err
	}
	buffered := bufferedHead{head, file}
	var failed error
	var word [4]byte
	at := func(offset int64) int64 {
		if _, err := buffered.ReadAt(word[:], offset); err != nil {
			failed = errors.New("the table directory is cut short")
		}
		return int64(binary.BigEndian.Uint32(word[:]))
	}

	count, collection := int64(1), ot.Tag(at(0)) == ot.MustNewTag("ttcf")
	if collection {
		count = at(8)
	}
	for i := int64(0); i < count && failed == nil; i++ {
		var start int64
		if collection {
			start = at(12 + 4*i)
		}
		if kind := ot.Tag(at(start)); kind != ot.TrueType && kind != ot.OpenType && kind != ot.AppleTrueType {
			return nil, errors.New("not an OpenType font")
		}
		for table := range at(start+4) >> 16 {
			record := start + 12 + 16*table
			if at(record+8)+at(record+12) > file.Size() {
				return nil, fmt.Errorf("table %q ends past the end of the file", ot.Tag(at(record)))
			}
		}
	}
	return io.NewSectionReader(buffered, 0, file.Size()), failed
}
