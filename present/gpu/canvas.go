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
	output  output

	// The frame has size, and lies in the corner of textures that have room.
	size, room image.Point
	// surfaces holds the retained frame, and then one for each depth of groups
	// that has been needed. Moves pass through the second.
	surfaces []*texture

	index     index
	upload    []byte
	buffer    buffer // the table, and then the instances
	group     wgpu.BindGroup
	submitted wgpu.SubmissionIndex // 0 if that is known to be done

	primitiveBytes int // see bytesHeld
}

// output is where a canvas's frames go.
type output interface {
	// resize comes before the canvas takes on a size and a room.
	resize(size, room image.Point) error
	// show submits the last commands of a plan, and shows the result.
	show(paint commands, plan *display.Plan) error
	showAgain() error
	release()
}

// offscreen shows nothing.
type offscreen struct{ canvas *canvas }

func (offscreen) resize(_, _ image.Point) error                { return nil }
func (o offscreen) show(paint commands, _ *display.Plan) error { return o.canvas.submit(paint, nil) }
func (offscreen) showAgain() error                             { return nil }
func (offscreen) release()                                     {}

// commands records some, in the canvas's turn at the device.
type commands func(wgpu.CommandEncoder) error

func noCommands(wgpu.CommandEncoder) error { return nil }

func (c *canvas) Resize(size image.Point) error {
	if err := display.CheckFrameSize(size); err != nil {
		return err
	}
	if !display.HasRoom(c.room, size) {
		return c.replaceSurfaces(size)
	}
	if err := c.output.resize(size, c.room); err != nil {
		return err
	}
	c.size = size
	return nil
}

func (c *canvas) replaceSurfaces(size image.Point) error {
	p, room := c.painter, size
	if spare := display.RoomFor(size); c.surfaces != nil && max(spare.X, spare.Y) <= int(p.device.Limits.MaxTextureDimension2D) {
		room = spare
	}
	p.turn.Lock()
	frame, err := p.newSurface(room)
	p.turn.Unlock()
	if err == nil {
		err = c.output.resize(size, room)
	}
	if err != nil {
		frame.Release()
		return err
	}
	c.releaseSurfaces()
	c.size, c.room, c.surfaces = size, room, []*texture{frame}
	return nil
}

func (c *canvas) surface(depth int) (*texture, error) {
	if depth == len(c.surfaces) {
		surface, err := c.painter.newSurface(c.room)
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
		if err = c.paintSlices(plan, &work); err == nil {
			err = c.output.show(noCommands, plan)
		}
	case load > budget:
		// Waiting keeps a client's windows from filling the queue with such frames.
		defer c.wait()
		fallthrough
	default:
		err = c.paint(plan, &work, func(paint commands) error { return c.output.show(paint, plan) })
	}
	work.BytesHeld = c.bytesHeld(plan)
	return work, err
}

// paint has submit send the commands of a plan, and adds to work.
func (c *canvas) paint(plan *display.Plan, work *present.Work, submit func(commands) error) error {
	c.index.build(plan, c.room)
	defer c.index.batcher.reset()
	work.DrawCalls += len(c.index.batches())
	return submit(func(encoder wgpu.CommandEncoder) error {
		before := c.painter.uploaded
		err := c.encode(encoder, plan)
		work.BytesUploaded += c.painter.uploaded - before
		return err
	})
}

// submit sends what record encodes and then, in the same turn, calls after unless that is nil.
func (c *canvas) submit(record commands, after func() error) (err error) {
	p := c.painter
	p.turn.Lock()
	defer p.turn.Unlock()
	c.finish() // with one frame in flight, a fast client cannot pile up work and memory
	encoder := p.device.CreateCommandEncoder()
	recorded := record(encoder)
	if c.submitted, err = p.device.Submit(encoder); err == nil && after != nil {
		err = after()
	}
	return cmp.Or(recorded, err)
}

// finish returns when the device has done the canvas's work. The caller has the turn.
func (c *canvas) finish() {
	c.painter.device.Wait(c.submitted)
	c.submitted = 0
}

// wait is finish in a turn of its own.
func (c *canvas) wait() {
	c.painter.turn.Lock()
	defer c.painter.turn.Unlock()
	c.finish()
}

func (c *canvas) Present() error {
	if c.surfaces == nil {
		return display.ErrNoFrame
	}
	return c.output.showAgain()
}

func (c *canvas) Snapshot() (*image.RGBA, error) {
	if c.surfaces == nil {
		return nil, display.ErrNoFrame
	}
	pixels, through := display.NewPixels(c.size, nil), c.painter.newStaging(c.size)
	defer through.Release()
	if err := c.fetch(noCommands, through, pixels, pixels.Bounds()); err != nil {
		return nil, err
	}
	return pixels.Picture(), nil
}

func (c *canvas) releaseSurfaces() {
	for _, surface := range c.surfaces {
		surface.Release()
	}
}

func (c *canvas) Close() {
	c.wait() // or its memory would be held until another canvas paints
	c.output.release()
	c.releaseSurfaces()
	c.group.Release()
	c.buffer.Release()
	*c = canvas{painter: c.painter, output: offscreen{c}}
}
