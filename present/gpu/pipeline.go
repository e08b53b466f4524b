package gpu

import (
	"embed"
	"fmt"
	"io/fs"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present/display"
)

// program is a pair of shaders and a way to blend.
type program uint8

const (
	clearProgram program = iota
	opaqueFillProgram
	fillProgram
	boxProgram
	shadowProgram
	insetShadowProgram
	imageProgram
	maskProgram
	pictureProgram
	groupProgram
)

var programs = [...]struct {
	vertex, fragment string
	replaces         bool // and does not blend
}{
	clearProgram:       {"clear_vertex", "fill_fragment", true},
	opaqueFillProgram:  {"fill_vertex", "fill_fragment", true},
	fillProgram:        {"fill_vertex", "fill_fragment", false},
	boxProgram:         {"shape_vertex", "box_fragment", false},
	shadowProgram:      {"shadow_vertex", "shadow_fragment", false},
	insetShadowProgram: {"shape_vertex", "inset_shadow_fragment", false},
	imageProgram:       {"shape_vertex", "image_fragment", false},
	maskProgram:        {"sprite_vertex", "mask_fragment", false},
	pictureProgram:     {"sprite_vertex", "picture_fragment", false},
	groupProgram:       {"group_vertex", "group_fragment", false},
}

// features are compiled into a pipeline, or out of it: a software adapter runs
// both sides of every branch.
type features uint8

const (
	transformed features = 1 << iota
	clipped
	bordered
	graded
	rounded
	blurred
)

// overrides names the features in the shaders, bit by bit.
var overrides = [...]string{"TRANSFORMED", "CLIPPED", "BORDERED", "GRADED", "ROUNDED", "BLURRED"}

// variant identifies a pipeline.
type variant struct {
	program
	features
}

// The bind groups. All pipelines share one layout, so a group stays bound from one to the next.
const (
	frameGroup = iota
	primitivesGroup
	textureGroup
)

// frameFormat is that of X11 windows, so that a frame can be copied to one.
const frameFormat = wgpu.TextureFormatBGRA8Unorm

//go:embed shaders/*.wgsl
var shaders embed.FS

func shaderSource() string {
	source := fmt.Appendf(nil, "const SHADOW_REACH = %d;\n", display.ShadowReach)
	names, _ := fs.Glob(shaders, "shaders/*") // embedded files cannot fail
	for _, name := range names {
		text, _ := shaders.ReadFile(name)
		source = append(source, text...)
	}
	return string(source)
}

// pipelines compiles each variant on its first use.
type pipelines struct {
	device   *wgpu.Device
	module   wgpu.ShaderModule
	groups   [textureGroup + 1]wgpu.BindGroupLayout
	layout   wgpu.PipelineLayout
	compiled map[variant]wgpu.RenderPipeline
}

func newPipelines(device *wgpu.Device) pipelines {
	storage := wgpu.BindGroupLayoutEntry{Buffer: wgpu.BufferBindingLayout{Type: wgpu.BufferBindingTypeReadOnlyStorage}}
	sampler := wgpu.BindGroupLayoutEntry{Sampler: wgpu.SamplerBindingLayout{Type: wgpu.SamplerBindingTypeFiltering}}
	texture := wgpu.BindGroupLayoutEntry{Texture: wgpu.TextureBindingLayout{SampleType: wgpu.TextureSampleTypeFloat, ViewDimension: wgpu.TextureViewDimension2D}}
	p := pipelines{device: device, module: device.CreateShaderModule(shaderSource()), compiled: map[variant]wgpu.RenderPipeline{}}
	for group, entries := range [][]wgpu.BindGroupLayoutEntry{
		frameGroup:      {storage, sampler},
		primitivesGroup: {storage, storage, storage},
		textureGroup:    {texture},
	} {
		for i := range entries {
			entries[i].Binding, entries[i].Visibility = uint32(i), wgpu.ShaderStageVertex|wgpu.ShaderStageFragment
		}
		p.groups[group] = device.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Entries: wgpu.ArrayOf(entries...)})
	}
	p.layout = device.CreatePipelineLayout(&wgpu.PipelineLayoutDescriptor{BindGroupLayouts: wgpu.ArrayOf(p.groups[:]...)})
	return p
}

// bind makes one of the bind groups from its entries, in order.
func (p *pipelines) bind(group int, entries ...wgpu.BindGroupEntry) wgpu.BindGroup {
	for i := range entries {
		entries[i].Binding, entries[i].Size = uint32(i), wgpu.WholeSize
	}
	return p.device.CreateBindGroup(&wgpu.BindGroupDescriptor{Layout: p.groups[group], Entries: wgpu.ArrayOf(entries...)})
}

func (p *pipelines) get(v variant) wgpu.RenderPipeline {
	if p.compiled[v] == 0 {
		p.compiled[v] = p.compile(v)
	}
	return p.compiled[v]
}

func (p *pipelines) compile(v variant) wgpu.RenderPipeline {
	var constants []wgpu.ConstantEntry
	for bit, name := range overrides {
		constants = append(constants, wgpu.ConstantEntry{Key: name, Value: float64(v.features >> bit & 1)})
	}
	program := programs[v.program]
	target := wgpu.ColorTargetState{Format: frameFormat, WriteMask: wgpu.ColorWriteMaskAll}
	if !program.replaces {
		over := wgpu.BlendComponent{Operation: wgpu.BlendOperationAdd, SrcFactor: wgpu.BlendFactorOne, DstFactor: wgpu.BlendFactorOneMinusSrcAlpha}
		target.Blend = &wgpu.BlendState{Color: over, Alpha: over}
	}
	return p.device.CreateRenderPipeline(&wgpu.RenderPipelineDescriptor{
		Label:  program.fragment,
		Layout: p.layout,
		Vertex: wgpu.VertexState{
			Module: p.module, EntryPoint: program.vertex, Constants: wgpu.ArrayOf(constants...),
			Buffers: wgpu.ArrayOf(wgpu.VertexBufferLayout{
				StepMode: wgpu.VertexStepModeInstance, ArrayStride: uint64(sizeOf[instance]()),
				Attributes: wgpu.ArrayOf(wgpu.VertexAttribute{Format: wgpu.VertexFormatUint32x2}),
			}),
		},
		Primitive:   wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleStrip},
		Multisample: wgpu.MultisampleState{Count: 1, Mask: 1},
		Fragment: &wgpu.FragmentState{
			Module: p.module, EntryPoint: program.fragment, Constants: wgpu.ArrayOf(constants...),
			Targets: wgpu.ArrayOf(target),
		},
	})
}

func (p *pipelines) release() {
	for _, pipeline := range p.compiled {
		pipeline.Release()
	}
	p.layout.Release()
	for _, group := range p.groups {
		group.Release()
	}
	p.module.Release()
}
