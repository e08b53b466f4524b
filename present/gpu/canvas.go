package gpu

import (
	"cmp"
	"image"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

type canvas struct {
	painter *painter
	// A canvas has one of these, unless it is offscreen.
	window   *window
	readback *readback

	size image.Point
	// surfaces holds the retained frame, and then one for each depth of groups
	// that has been needed. Moves pass through the second.
	surfaces []*texture

	index     index
	upload    []byte
	buffer    buffer // the table, and then the instances
	group     wgpu.BindGroup
	submitted wgpu.SubmissionIndex

	primitiveBytes int // see bytesHeld
}

func (c *canvas) Resize(size image.Point) error {
	if err := display.CheckFrameSize(size); err != nil {
		return err
	}
	c.painter.mu.Lock()
	frame, err := c.newSurface(size)
	c.painter.mu.Unlock()
	if err != nil {
		return err
	}
	c.releaseSurfaces()
	if c.size, c.surfaces = size, []*texture{frame}; c.readback != nil {
		return c.readback.resize(c)
	}
	return nil
}

func (c *canvas) newSurface(size image.Point) (*texture, error) {
	return c.painter.newTexture(size, frameFormat, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc)
}

func (c *canvas) surface(depth int) (*texture, error) {
	if depth == len(c.surfaces) {
		surface, err := c.newSurface(c.size)
		if err != nil {
			return nil, err
		}
		c.surfaces = append(c.surfaces, surface)
	}
	return c.surfaces[depth], nil
}

func (c *canvas) Paint(plan *display.Plan) (work present.Work, err error) {
	if err := plan.Fits(c.size); err != nil {
		return present.Work{}, err
	}
	switch load, budget := cost(plan.Spaces, plan.Passes...), c.painter.sliceCost; {
	case load > wholeSlices*budget:
		err = c.paintSlices(plan, &work)
	case load > budget:
		// Waiting keeps a client's windows from filling the queue with such frames.
		defer c.wait()
		fallthrough
	default:
		err = c.paint(plan, &work, c.show)
	}
	if err == nil && c.readback != nil {
		err = c.readback.show(c, plan)
	}
	work.BytesHeld = c.bytesHeld(plan)
	return work, err
}

// paint has submit send the commands of a plan, and adds to work.
func (c *canvas) paint(plan *display.Plan, work *present.Work, submit func(commands) error) error {
	c.index.build(plan, c.size)
	defer c.index.batcher.reset()
	work.DrawCalls += len(c.index.batches())
	return submit(func(encoder wgpu.CommandEncoder) error {
		before := c.painter.uploaded
		err := c.encode(encoder, plan)
		work.BytesUploaded += c.painter.uploaded - before
		return err
	})
}

// commands records some, with the painter's lock held.
type commands func(wgpu.CommandEncoder) error

// wait returns when the device has done the canvas's work.
func (c *canvas) wait() {
	c.painter.mu.Lock()
	defer c.painter.mu.Unlock()
	c.painter.device.Wait(c.submitted)
}

func (c *canvas) Present() error {
	if c.surfaces == nil {
		return display.ErrNoFrame
	}
	if c.readback != nil {
		return c.readback.frame.Show(nil, []image.Rectangle{{Max: c.size}})
	}
	return c.swap()
}

// swap sends the retained frame to the window's swapchain, if there is one.
func (c *canvas) swap() error {
	if c.window == nil {
		return nil
	}
	return c.show(func(wgpu.CommandEncoder) error { return nil })
}

// show submits what paint encodes, and then the frame to the window.
func (c *canvas) show(paint commands) (err error) {
	var target wgpu.Texture
	if c.window != nil {
		if target, err = c.window.acquire(c.size); err != nil {
			return err
		}
	}
	return c.submit(paint, target)
}

// submit sends what paint encodes, and then the frame to target unless that is zero.
func (c *canvas) submit(paint commands, target wgpu.Texture) (err error) {
	p := c.painter
	p.mu.Lock()
	defer p.mu.Unlock()
	defer target.Release()
	// With one frame in flight, a fast client cannot pile up work and memory.
	p.device.Wait(c.submitted)
	encoder := p.device.CreateCommandEncoder()
	painted := paint(encoder)
	if target != 0 {
		encoder.CopyTextureToTexture(texelAt(c.surfaces[0].Texture, image.Point{}), texelAt(target, image.Point{}), extent(c.size))
	}
	if c.submitted, err = p.device.Submit(encoder); err == nil && target != 0 {
		c.window.surface.Present()
	}
	return cmp.Or(painted, err)
}

func (c *canvas) Snapshot() (*image.RGBA, error) {
	if c.surfaces == nil {
		return nil, display.ErrNoFrame
	}
	pixels := display.NewPixels(c.size, nil)
	if err := c.read(pixels); err != nil {
		return nil, err
	}
	return pixels.Picture(), nil
}

func (c *canvas) read(pixels *display.Pixels) error {
	c.painter.mu.Lock()
	defer c.painter.mu.Unlock()
	staging := c.newStaging()
	defer staging.Release()
	return c.fetch(pixels, staging, pixels.Bounds())
}

func (c *canvas) releaseSurfaces() {
	for _, surface := range c.surfaces {
		surface.Release()
	}
}

func (c *canvas) Close() {
	p := c.painter
	c.wait() // or its memory would be held until another canvas paints
	if c.window != nil {
		c.window.release()
	}
	if c.readback != nil {
		c.readback.release()
	}
	c.releaseSurfaces()
	c.group.Release()
	c.buffer.Release()
	*c = canvas{painter: p}
}
