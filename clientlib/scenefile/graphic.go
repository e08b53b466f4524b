package scenefile

import (
	"bytes"
	"cmp"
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
	source   = define("src", pictureType, "A PNG, JPEG, GIF or WebP file, relative to the scene file.")
	pathData = define("d", valueType[ui.Outline]{schema{"type": "string"}, (*reader).pathData}, "SVG path data.")
	points   = define("points", valueType[ui.Outline]{schema{"type": "array", "items": numbersSchema(2)}, (*reader).points}, "In place of d: points joined by straight lines.")
	viewBox  = define("view-box", valueType[ui.ViewBox]{numbersSchema(4), (*reader).viewBox}, "The x, y, width and height of the part of the path that is fitted to the node.")

	pictureType = valueType[*ui.Picture]{schema{"type": "string"}, (*reader).source}

	imageKind = &kind{name: "image", keys: source.bit, render: func(n *node) ui.Element { return ui.Image(source.of(&n.content)) }}
	pathKind  = &kind{name: "path", keys: pathData.bit | points.bit | viewBox.bit, render: func(n *node) ui.Element {
		return ui.Path(pathData.or(&n.content, points.of(&n.content)), viewBox.of(&n.content))
	}}
)

func (r *reader) pathData() (ui.Outline, error) {
	outline, err := parseText(&r.cursor, ui.ParseOutline)
	return outline, cmp.Or(err, r.checkPoints(len(outline.Points)))
}

func (r *reader) checkPoints(count int) error {
	return checkLimit("path has %d points", count, r.options.Limits.PathPoints, "path_points")
}

func (r *reader) points() (ui.Outline, error) {
	var points []ui.Vec
	err := r.array("an array of points such as [[0, 5], [10, 8]]", func() error {
		var xy [2]float32
		err := r.numbers("a point such as [10, 8]", xy[:])
		points = append(points, ui.Vec{X: xy[0], Y: xy[1]})
		return err
	})
	return ui.Polyline(points), cmp.Or(err, r.checkPoints(len(points)))
}

func (r *reader) viewBox() (ui.ViewBox, error) {
	var box [4]float32
	at := r.next()
	err := r.numbers("x, y, width and height", box[:])
	if err == nil && (box[2] <= 0 || box[3] <= 0) {
		err = r.errorf(at, "a view box's width and height must be positive")
	}
	return ui.ViewBox{X: box[0], Y: box[1], W: box[2], H: box[3]}, err
}

func numbersSchema(count int) schema {
	return anyOf(schema{"type": "string"}, schema{"type": "array", "items": numberSchema, "minItems": count, "maxItems": count})
}

// numbers fills into from an array, or from a string as SVG writes one.
func (c *cursor) numbers(expected string, into []float32) (err error) {
	at, count := c.next(), 0
	add := func(text string) (float32, error) {
		n, err := parseCoordinate(text)
		if count++; count <= len(into) {
			into[count-1] = n
		}
		return n, err
	}
	if c.json.PeekKind() == '"' {
		_, err = parseText(c, func(list string) (n float32, err error) {
			for text := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
				if n, err = add(text); err != nil {
					break
				}
			}
			return n, err
		})
	} else {
		err = c.array(expected, func() error { _, err := parseText(c, add); return err })
	}
	if err == nil && count != len(into) {
		return c.errorf(at, "expected %s, found %d numbers", expected, count)
	}
	return err
}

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
