// Package style holds the style values that apps, the wire and the engine
// share. Names and meanings are those of CSS. The defaults are CSS's too,
// except display: flex, box-sizing: border-box, position: relative,
// white-space: pre-wrap, and solid borders of width 0.
//
// The slices in a style are never changed once the style is in use.
package style
