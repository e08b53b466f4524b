package gpu

import (
	"cmp"
	"image"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present/display"
)

// encode uploads what the indexed plan needs, and records its commands.
func (c *canvas) encode(encoder wgpu.CommandEncoder, plan *display.Plan) error {
	for _, move := range plan.Moves {
		if err := c.move(encoder, move.Within(image.Rectangle{Max: c.size})); err != nil {
			return err
		}
	}
	if len(c.index.root) == 0 {
		return nil
	}
	if err := c.uploadIndex(); err != nil {
		return err
	}
	return c.drawSheet(encoder, c.index.root, 0)
}

// move goes by way of another surface, since a texture cannot be copied to itself.
func (c *canvas) move(encoder wgpu.CommandEncoder, move display.Move) error {
	if move.To.Empty() {
		return nil
	}
	spare, err := c.surface(1)
	if err != nil {
		return err
	}
	frame, to, size := c.surfaces[0], move.To, c.size
	copyTexels(encoder, frame.Texture, spare.Texture, move)
	if 2*display.Area(to) <= size.X*size.Y {
		copyTexels(encoder, spare.Texture, frame.Texture, display.Move{To: to})
		return nil
	}
	// Less stays than moves, so that is copied too, and the surfaces change places.
	for _, stays := range [...]image.Rectangle{
		image.Rect(0, 0, size.X, to.Min.Y), image.Rect(0, to.Max.Y, size.X, size.Y),
		image.Rect(0, to.Min.Y, to.Min.X, to.Max.Y), image.Rect(to.Max.X, to.Min.Y, size.X, to.Max.Y),
	} {
		copyTexels(encoder, frame.Texture, spare.Texture, display.Move{To: stays})
	}
	c.surfaces[0], c.surfaces[1] = spare, frame
	return nil
}

func (c *canvas) uploadIndex() error {
	p := c.painter
	c.upload = append(c.upload[:0], bytesOf(c.index.rows)...)
	for _, batch := range c.index.batches() {
		batch.first = uint32(len(c.upload) / sizeOf[instance]())
		c.upload = append(c.upload, bytesOf(batch.instances)...)
	}
	replaced, err := p.reserve(&c.buffer, len(c.upload), "draws")
	if err != nil {
		return err
	}
	if replaced {
		c.group.Release()
		c.group = p.pipelines.bind(frameGroup, wgpu.BindGroupEntry{Buffer: c.buffer.Buffer}, wgpu.BindGroupEntry{Sampler: p.bilinear})
	}
	p.write(&c.buffer, 0, c.upload)
	return nil
}

// drawSheet draws on the surface of the given depth, which must exist. The
// content of groups interrupts its render pass.
func (c *canvas) drawSheet(encoder wgpu.CommandEncoder, batches sheet, depth int) error {
	var pass renderPass
	defer pass.end()
	for _, batch := range batches {
		if batch.program == groupProgram {
			pass.end()
			if _, err := c.surface(depth + 1); err != nil {
				return err
			}
			if err := c.drawSheet(encoder, batch.content, depth+1); err != nil {
				return err
			}
		}
		groups, err := c.bindings(batch, depth)
		if err != nil {
			return err
		}
		if pass.encoder == 0 {
			pass.begin(encoder, c.surfaces[depth], &c.buffer)
		}
		pass.draw(c.painter.pipelines.get(batch.variant), groups, batch)
	}
	return nil
}

type bindGroups [textureGroup + 1]wgpu.BindGroup

// bindings brings the mirrors that batch reads up to date.
func (c *canvas) bindings(batch *batch, depth int) (groups bindGroups, err error) {
	p := c.painter
	groups[frameGroup], groups[textureGroup] = c.group, p.noTexture.group
	if groups[primitivesGroup], err = p.mirrorPrimitives(cmp.Or(batch.primitives, &p.noPrimitives)); err != nil {
		return groups, err
	}
	if batch.program == groupProgram {
		groups[textureGroup] = c.surfaces[depth+1].group
	} else if batch.texture != nil {
		groups[textureGroup], err = p.mirrorTexture(batch.texture)
	}
	return groups, err
}

// renderPass skips bindings that are already in force.
type renderPass struct {
	encoder wgpu.RenderPassEncoder
	bound   bindGroups
}

func (p *renderPass) begin(encoder wgpu.CommandEncoder, target *texture, instances *buffer) {
	p.encoder = encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{ColorAttachments: wgpu.ArrayOf(wgpu.RenderPassColorAttachment{
		View: target.view, DepthSlice: wgpu.DepthSliceUndefined, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore,
	})})
	p.encoder.SetVertexBuffer(0, instances.Buffer, 0, wgpu.WholeSize)
}

func (p *renderPass) draw(pipeline wgpu.RenderPipeline, groups bindGroups, batch *batch) {
	p.encoder.SetPipeline(pipeline)
	for i, group := range groups {
		if group != p.bound[i] {
			p.encoder.SetBindGroup(uint32(i), group)
		}
	}
	p.bound = groups
	p.encoder.Draw(4, uint32(len(batch.instances)), 0, batch.first)
}

func (p *renderPass) end() {
	if p.encoder != 0 {
		p.encoder.End()
		*p = renderPass{}
	}
}
