// Package pixeltest runs tests on every painter and compares their pictures.
package pixeltest
