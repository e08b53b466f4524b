// Package glyphatlas rasterizes one client's glyphs and paths, and keeps them in
// textures from which painters copy them as sprites.
//
// [Atlas.PlaceRun] and [Atlas.PlacePath] return pinned sprites. Pinned texels are
// neither moved nor overwritten, so painters read them with no lock. Once
// unpinned they stay as a cache, until their room is needed. The cache never
// shows: a sprite has the pixels that a new atlas would give it.
//
// Glyphs, colour glyphs and path masks each have pages of their own, so that a
// live chart reuses its own space and leaves the text alone. Anything large is
// cut in tiles, of which only the visible are made.
package glyphatlas
