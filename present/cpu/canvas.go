package cpu

import (
	"image"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// New returns the CPU painter.
func New() present.Painter { return painter{} }

type painter struct{}

func (painter) Name() string         { return "cpu" }
func (painter) Adapter() string      { return "processor" }
func (painter) WaitsForScreen() bool { return false }
func (painter) Close()               {}

func (painter) NewCanvas(shell present.Shell) (present.Canvas, error) {
	return &canvas{shell: shell}, nil
}

type canvas struct {
	shell   present.Shell // nil when offscreen
	frame   present.Framebuffer
	bounds  image.Rectangle
	raster  raster
	moves   []display.Move
	changed []image.Rectangle
}

func (c *canvas) Resize(size image.Point) error {
	if err := display.CheckFrameSize(size); err != nil {
		return err
	}
	frame, err := present.Refit(c.frame, size, c.newFrame)
	if err != nil {
		return err
	}
	if frame != c.frame {
		c.raster = raster{} // whose scratch memory is of the old size
	}
	c.frame, c.bounds = frame, image.Rectangle{Max: size}
	return nil
}

func (c *canvas) newFrame(size image.Point) (present.Framebuffer, error) {
	if c.shell == nil {
		return offscreen{display.NewPixels(size, nil)}, nil
	}
	return c.shell.NewFramebuffer(size)
}

func (c *canvas) Paint(plan *display.Plan) (present.Work, error) {
	if err := plan.Fits(c.bounds.Max); err != nil {
		return present.Work{}, err
	}
	frame := c.frame.Pixels()
	c.moves, c.changed = c.moves[:0], c.changed[:0]
	for _, move := range plan.Moves {
		if move = move.Within(c.bounds); !move.To.Empty() {
			frame.Move(move)
			c.moves = append(c.moves, move)
		}
	}
	for i := range plan.Passes {
		pass := &plan.Passes[i]
		if err := c.raster.paint(surface{*frame, c.bounds}, plan, pass); err != nil {
			return present.Work{}, err
		}
		c.changed = append(c.changed, pass.Rect)
	}
	return present.Work{}, c.frame.Show(c.moves, c.changed)
}

func (c *canvas) Present() error {
	if c.frame == nil {
		return display.ErrNoFrame
	}
	c.changed = append(c.changed[:0], c.bounds)
	return c.frame.Show(nil, c.changed)
}

func (c *canvas) Snapshot() (*image.RGBA, error) {
	if c.frame == nil {
		return nil, display.ErrNoFrame
	}
	return c.frame.Pixels().Picture(), nil
}

func (c *canvas) Close() {
	if c.frame != nil {
		c.frame.Close()
	}
	*c = canvas{shell: c.shell}
}

// offscreen is a framebuffer that is shown nowhere.
type offscreen struct{ pixels *display.Pixels }

func (o offscreen) Pixels() *display.Pixels                    { return o.pixels }
func (offscreen) Show([]display.Move, []image.Rectangle) error { return nil }
func (offscreen) Close()                                       {}
