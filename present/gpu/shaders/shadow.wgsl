// A blurred rounded rectangle is the blurred rectangle, which is a product of two
// profiles, less a blurred notch at each corner. A blur ends at its reach.

// blurred_edges is the blurred half-plane x > 0, at four places.
fn blurred_edges(x: vec4f, reach: f32) -> vec4f {
    let t = clamp(x / reach, vec4f(-1), vec4f(1));
    let s = t * t;
    return 0.5 + t * (0.5 + (1 - s) * (0.6945 + s * (-1.0451 + s * (0.9908 - s * 0.4273))));
}

// wing sums four slices of the part of a notch beyond y = cut that the blur reaches.
fn wing(at: vec2f, radii: vec2f, cut: f32, reach: f32) -> f32 {
    let lo = max(cut, at.y - reach);
    let height = max(min(radii.y, at.y + reach) - lo, 0) / 4;
    let tops = lo + height * vec4f(0, 1, 2, 3);
    let middles = 1 - (tops + height / 2) / radii.y;
    let widths = radii.x - radii.x * sqrt(max(1 - middles * middles, vec4f()));
    let starts = blurred_edges(at.y - tops, reach);
    let ends = blurred_edges(vec4f(at.y - tops.w - height, at.xxx), reach);
    return dot(starts - vec4f(starts.yzw, ends.x), ends.y - blurred_edges(at.x - widths, reach));
}

// notch measures at inwards from the corner. It is cut where its arc slopes at 45°.
fn notch(at: vec2f, radii: vec2f, reach: f32) -> f32 {
    let cut = radii - radii * radii / length(radii);
    let edges = blurred_edges(vec4f(at, at - cut), reach);
    let square = edges.xy - edges.zw;
    return square.x * square.y + wing(at, radii, cut.y, reach) + wing(at.yx, radii.yx, cut.x, reach);
}

fn cast_shadow(in: ShapeFragment, s: Sample) -> f32 {
    if !BLURRED {
        return cover_shape(s.caster, in.caster_rx, in.caster_ry, s.place);
    }
    let reach = in.centre_sigma.z * SHADOW_REACH;
    let edges = blurred_edges(s.caster, reach);
    let profiles = saturate(edges.xy + edges.zw - 1);
    var strength = profiles.x * profiles.y;
    if ROUNDED {
        let x = s.caster.xzzx;
        let y = s.caster.yyww;
        let near = (x < in.caster_rx + reach) & (y < in.caster_ry + reach) & (min(in.caster_rx, in.caster_ry) > vec4f());
        for (var corners = dot(vec4u(near), vec4u(1, 2, 4, 8)); corners != 0u; corners &= corners - 1u) {
            let i = firstTrailingBit(corners);
            strength -= notch(vec2f(x[i], y[i]), vec2f(in.caster_rx[i], in.caster_ry[i]), reach);
        }
    }
    return saturate(strength);
}

@fragment
fn shadow_fragment(in: ShapeFragment) -> @location(0) vec4f {
    let s = sample_shape(in);
    return clipped(in.color * (cast_shadow(in, s) * (1 - s.coverage)), s.place.clip, s.pixel);
}

@fragment
fn inset_shadow_fragment(in: ShapeFragment) -> @location(0) vec4f {
    let s = sample_shape(in);
    return clipped(in.color * ((1 - cast_shadow(in, s)) * s.coverage), s.place.clip, s.pixel);
}
