// What a pipeline is specialised for; see the features in pipeline.go.
override TRANSFORMED: bool;
override CLIPPED: bool;
override BORDERED: bool;
override GRADED: bool;
override ROUNDED: bool;
override BLURRED: bool;

// These mirror the structures of package display.
struct RoundRect { rect: vec4i, rx: vec4f, ry: vec4f }
struct Shape {
    outer: RoundRect,
    caster: RoundRect,
    border_colors: vec4u,
    map: vec4f,
    color: u32,
    sigma: f32,
    stops: vec2u,
}
struct Sprite { x: i32, y: i32, source: u32, size: u32, color: u32 }
struct Stop { offset: f32, color: u32 }

// The frame's contexts and clips, whose rows are described in table.go.
@group(0) @binding(0) var<storage> table: array<vec4i>;
@group(0) @binding(1) var bilinear: sampler;
@group(1) @binding(0) var<storage> shapes: array<Shape>;
@group(1) @binding(1) var<storage> sprites: array<Sprite>;
@group(1) @binding(2) var<storage> stops: array<Stop>;
@group(2) @binding(0) var texels: texture_2d<f32>;

struct Vertex {
    @builtin(vertex_index) corner: u32,
    @location(0) instance: vec2u, // the primitive, and the row of its context
}

// Placement takes pixels to a primitive's own space, measured from its corner.
struct Placement {
    anchor: vec2i,
    centre: vec2f, // of the anchor pixel
    inverse: vec4f,
    clip: i32, // the row of the next clip, or 0
}

const IDENTITY = vec4f(1, 0, 0, 1);

fn halves(packed: u32) -> vec2i {
    return vec2i(vec2u(packed & 0xffffu, packed >> 16u));
}

// place reads the rest of a context or a clip.
fn place(row: u32, anchor: vec2i) -> Placement {
    if !TRANSFORMED && !CLIPPED {
        return Placement(anchor, vec2f(0.5), IDENTITY, 0);
    }
    let more = table[row + 1u];
    return Placement(anchor, bitcast<vec2f>(more.xy), bitcast<vec4f>(table[row + 2u]), more.z);
}

fn place_corner(vertex: Vertex, corner: vec2i) -> Placement {
    return place(vertex.instance.y, corner + table[vertex.instance.y].zw);
}

// whole_context is the vertex of a quad that fills its context's bounds.
fn whole_context(vertex: Vertex) -> vec4f {
    return project(vertex, context_bounds(vertex));
}

// within_context is the vertex of a quad that covers rect, as far as its context allows.
fn within_context(vertex: Vertex, rect: vec4i) -> vec4f {
    if TRANSFORMED {
        return whole_context(vertex);
    }
    let bounds = context_bounds(vertex);
    return project(vertex, clamp(rect + table[vertex.instance.y].zwzw, bounds.xyxy, bounds.zwzw));
}

fn context_bounds(vertex: Vertex) -> vec4i {
    let packed = bitcast<vec2u>(table[vertex.instance.y].xy);
    return vec4i(halves(packed.x), halves(packed.y));
}

fn project(vertex: Vertex, rect: vec4i) -> vec4f {
    let pixel = select(rect.xy, rect.zw, (vec2u(vertex.corner) & vec2u(1, 2)) != vec2u());
    return vec4f(vec2f(pixel) * bitcast<vec2f>(table[0].xy) + vec2f(-1, 1), 0, 1);
}

fn local_point(p: Placement, pixel: vec2i) -> vec2f {
    let d = vec2f(pixel - p.anchor);
    return p.inverse.xy * d.x + p.inverse.zw * d.y + p.centre;
}

// insets returns how far the pixel's centre lies inside the left, top, right and
// bottom of rect. Whole numbers keep the far edges of a long box exact.
fn insets(p: Placement, pixel: vec2i, rect: vec4i, transformed: bool) -> vec4f {
    if transformed {
        let point = local_point(p, pixel);
        return vec4f(point - vec2f(rect.xy), vec2f(rect.zw) - point);
    }
    let d = pixel - p.anchor;
    return vec4f(vec2f(d - rect.xy) + 0.5, vec2f(rect.zw - d) - 0.5);
}

// slope is how fast a function changes per pixel, given its gradient in the primitive's space.
fn slope(gradient: vec2f, inverse: vec4f) -> f32 {
    return length(vec2f(dot(gradient, inverse.xy), dot(gradient, inverse.zw)));
}

fn cover_straight(inset: vec4f, inverse: vec4f) -> f32 {
    let per_unit = inverseSqrt(inverse.xy * inverse.xy + inverse.zw * inverse.zw);
    let sides = saturate(inset * per_unit.xyxy + 0.5);
    let across = saturate(sides.xy + sides.zw - 1);
    return across.x * across.y;
}

// cover_arc takes the distances inside a corner's two sides, and the direction towards it.
fn cover_arc(inset: vec2f, radii: vec2f, toward: vec2f, inverse: vec4f) -> f32 {
    let per_radius = 1 / max(radii, vec2f(1e-6));
    let d = (radii - inset) * per_radius;
    // The ellipse is where f is 1. Dividing by f's slope gives a distance.
    let f = length(d);
    let arc = saturate(0.5 - (f - 1) * f / slope(d * per_radius * toward, inverse));
    return select(1.0, arc, all(min(d, radii) > vec2f()));
}

// cover is how much of a pixel lies in a rounded rectangle. Neighbouring corners
// never overlap, so one at the top and one at the bottom can matter.
fn cover(inset: vec4f, rx: vec4f, ry: vec4f, inverse: vec4f) -> f32 {
    let top = select(vec4f(inset.z, rx.y, ry.y, 1), vec4f(inset.x, rx.x, ry.x, -1), inset.x < rx.x && rx.x > 0);
    let bottom = select(vec4f(inset.z, rx.z, ry.z, 1), vec4f(inset.x, rx.w, ry.w, -1), inset.x < rx.w && rx.w > 0);
    return min(cover_straight(inset, inverse), min(
        cover_arc(vec2f(top.x, inset.y), top.yz, vec2f(top.w, -1), inverse),
        cover_arc(vec2f(bottom.x, inset.w), bottom.yz, vec2f(bottom.w, 1), inverse)));
}

// clipped scales color by the chain of clips that begins at the row first.
fn clipped(color: vec4f, first: i32, pixel: vec2i) -> vec4f {
    if !CLIPPED {
        return color;
    }
    var coverage = 1.0;
    for (var row = u32(first); row != 0u;) {
        let frame = table[row];
        let p = place(row, frame.xy);
        let rect = vec4i(0, 0, frame.zw);
        let inset = select(insets(p, pixel, rect, false), insets(p, pixel, rect, true), table[row + 1u].w != 0);
        coverage *= cover(inset, bitcast<vec4f>(table[row + 3u]), bitcast<vec4f>(table[row + 4u]), p.inverse);
        row = u32(p.clip);
    }
    return color * coverage;
}

// received rebuilds a placement from a fragment's inputs, in a way that lets the
// compiler drop the arithmetic of an absent transform.
fn received(anchor_clip: vec3i, centre: vec2f, inverse: vec4f) -> Placement {
    if TRANSFORMED {
        return Placement(anchor_clip.xy, centre, inverse, anchor_clip.z);
    }
    return Placement(anchor_clip.xy, vec2f(0.5), IDENTITY, anchor_clip.z);
}

fn over(src: vec4f, dst: vec4f) -> vec4f {
    return src + dst * (1 - src.a);
}
