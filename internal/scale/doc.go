// Package scale reads the commands' --scale flag: device pixels per logical pixel.
package scale
