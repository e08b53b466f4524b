struct SpriteFragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
    @location(1) @interpolate(flat) anchor_clip: vec3i,
    @location(2) @interpolate(flat) source: vec4i, // corner and size
    @location(3) @interpolate(flat) centre: vec2f,
    @location(4) @interpolate(flat) inverse: vec4f,
}

@vertex
fn sprite_vertex(vertex: Vertex) -> SpriteFragment {
    let sprite = sprites[vertex.instance.x];
    let corner = vec2i(sprite.x, sprite.y);
    let size = halves(sprite.size);
    let p = place_corner(vertex, corner);
    return SpriteFragment(within_context(vertex, vec4i(corner, corner + size)), unpack4x8unorm(sprite.color),
        vec3i(p.anchor, p.clip), vec4i(halves(sprite.source), size), p.centre, p.inverse);
}

// source_texel is transparent outside the source, whatever lies beside it in the atlas.
fn source_texel(source: vec4i, at: vec2i) -> vec4f {
    return select(vec4f(), textureLoad(texels, source.xy + at, 0), all(vec2u(at) < vec2u(source.zw)));
}

fn sample_sprite(in: SpriteFragment) -> vec4f {
    let pixel = vec2i(in.position.xy);
    if !TRANSFORMED {
        return textureLoad(texels, in.source.xy + pixel - in.anchor_clip.xy, 0);
    }
    let point = local_point(received(in.anchor_clip, in.centre, in.inverse), pixel) - 0.5;
    let at = vec2i(floor(point));
    let weight = point - floor(point);
    return mix(
        mix(source_texel(in.source, at), source_texel(in.source, at + vec2i(1, 0)), weight.x),
        mix(source_texel(in.source, at + vec2i(0, 1)), source_texel(in.source, at + 1), weight.x),
        weight.y);
}

@fragment
fn mask_fragment(in: SpriteFragment) -> @location(0) vec4f {
    return clipped(in.color * sample_sprite(in).r, in.anchor_clip.z, vec2i(in.position.xy));
}

@fragment
fn picture_fragment(in: SpriteFragment) -> @location(0) vec4f {
    return clipped(sample_sprite(in) * in.color.a, in.anchor_clip.z, vec2i(in.position.xy));
}
