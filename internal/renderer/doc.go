// Package renderer chooses between the GPU and the CPU painter.
package renderer
