package scenefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // the formats of "src"
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"weak"

	_ "golang.org/x/image/webp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc"
)

var (
	pictureType = valueType[*ui.Picture]{schema{"type": "string"}, (*reader).source}
	source      = define("src", pictureType, "A PNG, JPEG, GIF or WebP file, relative to the scene file.")

	imageKind = &kind{name: "image", keys: source.bit, render: func(n *node) ui.Element { return ui.Image(source.of(&n.content)) }}
)

// knownPicture lets nodes share an image file for as long as one shows it and
// the file stays the same.
type knownPicture struct {
	file    fs.FileInfo
	picture weak.Pointer[ui.Picture]
}

func (r *reader) source() (*ui.Picture, error) {
	return parseText(&r.cursor, func(path string) (*ui.Picture, error) {
		if r.options.ImageDir == "" {
			return nil, errors.New("image files cannot be used here")
		}
		if path = strings.TrimSpace(path); !filepath.IsAbs(path) {
			path = filepath.Join(r.options.ImageDir, path)
		}
		picture, err := r.picture(path)
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		if err != nil {
			return nil, fmt.Errorf("image %q: %w", path, err)
		}
		return picture, nil
	})
}

func (r *reader) picture(path string) (*ui.Picture, error) {
	file, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !file.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	}
	known := r.pictures[path]
	if picture := known.picture.Value(); picture != nil &&
		os.SameFile(file, known.file) && file.Size() == known.file.Size() && file.ModTime().Equal(known.file.ModTime()) {
		return picture, nil
	}
	limit := r.options.Limits.ImageBytes
	if err := checkLimit("the file is %d bytes", int(file.Size()), limit, "image_bytes"); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("not a PNG, JPEG, GIF or WebP file")
	} else if err != nil {
		return nil, err
	}
	if max(config.Width, config.Height) > ipc.MaxImageSide {
		return nil, fmt.Errorf("it is %d×%d; a side may be at most %d pixels", config.Width, config.Height, ipc.MaxImageSide)
	}
	r.imageBytes += 4 * config.Width * config.Height
	if err := checkLimit("it brings the images to %d bytes", r.imageBytes, limit, "image_bytes"); err != nil {
		return nil, err
	}
	pixels, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	picture := ui.NewPicture(upright(pixels, data))
	remember(r.pictures, path, knownPicture{file, weak.Make(picture)})
	return picture, nil
}
