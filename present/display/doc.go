// Package display is the display list: the only thing that painters see.
// Everything in it is in device pixels.
//
// A list has three parts, so that each kind of change touches one of them:
//
//   - [Primitives] say what is drawn. They keep their places in flat stores,
//     and a GPU painter uploads only the ranges that changed.
//   - [Layer]s say where: an offset, a transform and a clip. Scrolling changes a
//     layer and no primitive.
//   - [Item]s say in which order. They form a tree whose bounds let a search
//     skip everything far from the damage.
//
// [Plan.Build] turns a list and its damage into a flat sequence of draws.
// Every decision is made by then, and a painter only fills pixels.
package display
