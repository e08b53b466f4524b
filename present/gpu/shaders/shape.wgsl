// A shape reaches its fragments as flat inputs, which a software adapter reads
// far more quickly than a buffer.
struct ShapeFragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
    @location(1) @interpolate(flat) anchor_clip: vec3i,
    @location(2) @interpolate(flat) size_stops: vec4i,
    @location(3) @interpolate(flat) rx: vec4f,
    @location(4) @interpolate(flat) ry: vec4f,
    @location(5) @interpolate(flat) caster: vec4i, // from the shape's corner
    @location(6) @interpolate(flat) caster_rx: vec4f,
    @location(7) @interpolate(flat) caster_ry: vec4f,
    @location(8) @interpolate(flat) border_colors: vec4u,
    @location(9) @interpolate(flat) map: vec4f,
    @location(10) @interpolate(flat) centre_sigma: vec3f,
    @location(11) @interpolate(flat) inverse: vec4f,
}

fn shape_inputs(vertex: Vertex, s: Shape, position: vec4f) -> ShapeFragment {
    let corner = s.outer.rect.xy;
    let p = place_corner(vertex, corner);
    return ShapeFragment(position, unpack4x8unorm(s.color), vec3i(p.anchor, p.clip),
        vec4i(s.outer.rect.zw - corner, vec2i(s.stops)), s.outer.rx, s.outer.ry,
        s.caster.rect - corner.xyxy, s.caster.rx, s.caster.ry,
        s.border_colors, s.map, vec3f(p.centre, s.sigma), p.inverse);
}

@vertex
fn shape_vertex(vertex: Vertex) -> ShapeFragment {
    let s = shapes[vertex.instance.x];
    return shape_inputs(vertex, s, within_context(vertex, s.outer.rect));
}

// A shadow's context is cut to its ink.
@vertex
fn shadow_vertex(vertex: Vertex) -> ShapeFragment {
    return shape_inputs(vertex, shapes[vertex.instance.x], whole_context(vertex));
}

// Sample is a pixel as its shape sees it.
struct Sample {
    pixel: vec2i,
    place: Placement,
    outer: vec4f, // insets
    caster: vec4f,
    coverage: f32, // by the outer edge
}

fn sample_shape(in: ShapeFragment) -> Sample {
    let pixel = vec2i(in.position.xy);
    let p = received(in.anchor_clip, in.centre_sigma.xy, in.inverse);
    let outer = insets(p, pixel, vec4i(0, 0, in.size_stops.xy), TRANSFORMED);
    return Sample(pixel, p, outer, insets(p, pixel, in.caster, TRANSFORMED), cover_shape(outer, in.rx, in.ry, p));
}

fn cover_shape(inset: vec4f, rx: vec4f, ry: vec4f, p: Placement) -> f32 {
    if ROUNDED {
        return cover(inset, rx, ry, p.inverse);
    }
    return cover_straight(inset, p.inverse);
}

fn gradient(first: i32, count: i32, t: f32) -> vec4f {
    var before = stops[first];
    var after = before;
    for (var i = 1; i < count && after.offset <= t; i++) {
        before = after;
        after = stops[first + i];
    }
    let share = select(saturate((t - before.offset) / max(after.offset - before.offset, 1e-30)), 1.0, after.offset <= t);
    return mix(unpack4x8unorm(before.color), unpack4x8unorm(after.color), share);
}

// border is the colour of the side that owns a point: the one of whose width the
// point has crossed the smallest share.
fn border(in: ShapeFragment, s: Sample) -> vec4f {
    let widths = vec4f(vec4i(in.caster.xy, in.size_stops.xy - in.caster.zw));
    let far = (widths.xy == vec2f()) | (s.outer.xy * widths.zw > s.outer.zw * widths.xy);
    let depth = select(s.outer.xy, s.outer.zw, far);
    let width = select(widths.xy, widths.zw, far);
    let colors = select(in.border_colors.wx, in.border_colors.yz, far);
    let inward = select(vec2f(1), vec2f(-1), far);
    let mitre = (depth.x * width.y - depth.y * width.x) / slope(inward * vec2f(width.y, -width.x), s.place.inverse);
    let share = select(select(saturate(0.5 + mitre), 0.0, width.y == 0), 1.0, width.x == 0);
    return mix(unpack4x8unorm(colors.x), unpack4x8unorm(colors.y), share);
}

@fragment
fn box_fragment(in: ShapeFragment) -> @location(0) vec4f {
    let s = sample_shape(in);
    var background = in.color;
    if GRADED {
        background = over(gradient(in.size_stops.z, in.size_stops.w, dot(in.map.xy, s.outer.xy) + in.map.z), background);
    }
    var color = background * s.coverage;
    if BORDERED {
        let inside = min(cover_shape(s.caster, in.caster_rx, in.caster_ry, s.place), s.coverage);
        color = background * inside + over(border(in, s), background) * (s.coverage - inside);
    }
    return clipped(color, s.place.clip, s.pixel);
}

@fragment
fn image_fragment(in: ShapeFragment) -> @location(0) vec4f {
    let s = sample_shape(in);
    let at = (in.map.xy * s.outer.xy + in.map.zw) / vec2f(textureDimensions(texels));
    return clipped(textureSampleLevel(texels, bilinear, at, 0) * s.coverage, s.place.clip, s.pixel);
}
