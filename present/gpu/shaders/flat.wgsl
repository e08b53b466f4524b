// Rectangles of whole pixels: clears, groups and fills that are not transformed.

struct Flat {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
    @location(1) @interpolate(flat) clip: i32,
}

// The instance of a clear holds its colour in place of a primitive.
@vertex
fn clear_vertex(vertex: Vertex) -> Flat {
    return Flat(whole_context(vertex), unpack4x8unorm(vertex.instance.x), 0);
}

// That of a group holds its opacity.
@vertex
fn group_vertex(vertex: Vertex) -> Flat {
    return Flat(whole_context(vertex), vec4f(bitcast<f32>(vertex.instance.x)), 0);
}

@vertex
fn fill_vertex(vertex: Vertex) -> Flat {
    let shape = &shapes[vertex.instance.x];
    return Flat(within_context(vertex, (*shape).outer.rect), unpack4x8unorm((*shape).color), place_corner(vertex, vec2i()).clip);
}

@fragment
fn fill_fragment(in: Flat) -> @location(0) vec4f {
    return clipped(in.color, in.clip, vec2i(in.position.xy));
}

@fragment
fn group_fragment(in: Flat) -> @location(0) vec4f {
    return textureLoad(texels, vec2i(in.position.xy), 0) * in.color;
}
