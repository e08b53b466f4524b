package display

import "image"

// Plan is the work of one frame: first the moves, then the passes. The zero
// value is ready, and building it again reuses its memory.
type Plan struct {
	Moves  []Move
	Passes []Pass
	Spaces []Space
	Clips  []Clip
	// Progress, unless nil, is told of the pixels that a painter works on, often enough to
	// stop it within a moment. Once it fails it must go on failing, and the frame is of no use.
	Progress func(pixels int) error

	steps   []Step
	spaceOf map[*Layer]int32
	// The pass being built.
	rect  image.Rectangle
	first int
	clear Color
	depth int // of groups
}

// Pass repaints one rectangle: it is set to the opaque colour Clear, and the
// steps are drawn in order, clipped to it. Passes do not overlap.
type Pass struct {
	Rect  image.Rectangle
	Clear Color
	Steps []Step
}

// Op is what a [Step] does.
type Op uint8

// The operations. Groups nest, to at most [MaxGroupDepth].
const (
	Draw       Op = iota
	BeginGroup    // draw on a transparent surface of Bounds until the matching EndGroup
	EndGroup      // draw that surface, times Opacity, on the one before
)

// MaxGroupDepth bounds the surfaces that a painter holds at once. A scene
// refuses to nest translucent boxes deeper.
const MaxGroupDepth = 32

// Step is one instruction for a painter.
type Step struct {
	Op Op
	// Bounds, in the window, holds every pixel that the step may change. It lies
	// within the pass, the enclosing group and the space's scissor.
	Bounds  image.Rectangle
	Opacity float32

	// What Draw draws.
	Kind       Kind
	Space      int32 // index in Spaces
	Primitives *Primitives
	Span       Span
	Texture    *Texture
}

// Space is a [Layer] with its ancestors applied. The point p lies at p + Offset
// in the window or, if Transformed, at Transform(p + Offset).
type Space struct {
	Offset             image.Point
	Transformed        bool
	Transform, Inverse Affine
	// Scissor bounds all drawing, in the window. It is empty for a space that
	// cannot be seen, which no step uses.
	Scissor image.Rectangle
	// Clip is the index in Clips of the innermost clip that a scissor cannot
	// express, or NoClip.
	Clip int32
	// Clips is the length of that chain.
	Clips int32
}

// NoClip ends a chain of clips.
const NoClip = -1

// Clip is a rounded or transformed clip. Coverage is multiplied along the chain.
type Clip struct {
	Shape RoundRect
	Space int32 // of Shape; that space's Clip continues the chain
}

// Build plans the repainting of list's damage in a window of the given size.
func (p *Plan) Build(list *List, size image.Point) {
	window := image.Rectangle{Max: size}
	p.Moves = append(p.Moves[:0], list.Moves...)
	clear(p.steps) // they point at textures and stores that may be gone
	p.Passes, p.steps, p.Clips = p.Passes[:0], p.steps[:0], p.Clips[:0]
	p.Spaces = append(p.Spaces[:0], Space{Scissor: window, Clip: NoClip})
	clear(p.spaceOf)
	for _, rect := range list.Damage.Rects() {
		if p.rect = rect.Intersect(window); p.rect.Empty() {
			continue
		}
		p.first, p.clear = len(p.steps), list.Background
		if list.Root != nil {
			p.addItem(list.Root, p.rect)
		}
		p.Passes = append(p.Passes, Pass{Rect: p.rect, Clear: p.clear, Steps: p.steps[p.first:]})
	}
}

// Spend is how a painter calls Progress.
func (p *Plan) Spend(pixels int) error {
	if p.Progress == nil {
		return nil
	}
	return p.Progress(pixels)
}

func (p *Plan) addItem(item *Item, within image.Rectangle) {
	bounds := p.Spaces[p.space(item.Layer)].Cover(item.Reach).Intersect(within)
	if bounds.Empty() || item.Transparency >= 1 {
		return
	}
	group := item.Transparency > 0 && p.depth < MaxGroupDepth
	if group {
		p.steps = append(p.steps, Step{Op: BeginGroup, Bounds: bounds})
		p.depth++
		within = bounds
	}
	for i := range item.Runs {
		p.addRun(item.Primitives, &item.Runs[i], within)
	}
	for _, child := range item.Children {
		p.addItem(child, within)
	}
	if group {
		p.depth--
		p.steps = append(p.steps, Step{Op: EndGroup, Bounds: bounds, Opacity: 1 - item.Transparency})
	}
}

func (p *Plan) addRun(from *Primitives, run *Run, within image.Rectangle) {
	index := p.space(run.Layer)
	space := &p.Spaces[index]
	bounds := space.Cover(run.Ink).Intersect(within)
	if bounds.Empty() {
		return
	}
	if run.Kind == Fill && run.Span.Len == 1 && bounds == p.rect && p.depth == 0 && !space.Transformed && space.Clip == NoClip {
		if color := from.Shapes.At(run.Span)[0].Color; color.A == 0xff {
			// It hides all that came before.
			clear(p.steps[p.first:])
			p.steps, p.clear = p.steps[:p.first], color
			return
		}
	}
	p.steps = append(p.steps, Step{Bounds: bounds, Kind: run.Kind, Space: index, Primitives: from, Span: run.Span, Texture: run.Texture})
}

// space returns the index of layer's space, which it adds on first use.
func (p *Plan) space(layer *Layer) int32 {
	if layer == nil {
		return 0
	}
	if index, ok := p.spaceOf[layer]; ok {
		return index
	}
	parent := p.space(layer.Parent)
	space := p.Spaces[parent]
	if layer.Clipped {
		space.Scissor = space.Cover(layer.Clip.Rect.Bounds())
		if space.Transformed || layer.Clip.Rounded() {
			space.Clip, space.Clips = int32(len(p.Clips)), space.Clips+1
			p.Clips = append(p.Clips, Clip{Shape: layer.Clip, Space: parent})
		}
	}
	if layer.Transformed {
		space.transformBy(layer.Transform)
	}
	space.Offset = space.Offset.Add(layer.Offset)

	if p.spaceOf == nil {
		p.spaceOf = map[*Layer]int32{}
	}
	p.spaceOf[layer] = int32(len(p.Spaces))
	p.Spaces = append(p.Spaces, space)
	return p.spaceOf[layer]
}

func (s *Space) transformBy(m Affine) {
	m = Translation(float64(s.Offset.X), float64(s.Offset.Y)).Mul(m)
	if s.Transformed {
		m = s.Transform.Mul(m)
	}
	inverse, ok := m.Invert()
	if !ok {
		s.Scissor = image.Rectangle{}
	}
	s.Offset, s.Transformed, s.Transform, s.Inverse = image.Point{}, true, m, inverse
}

// Cover returns the pixels of the window that r may touch.
func (s *Space) Cover(r image.Rectangle) image.Rectangle {
	r = r.Add(s.Offset)
	if s.Transformed {
		r = s.Transform.Cover(r)
	}
	return r.Intersect(s.Scissor)
}
