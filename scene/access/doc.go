// Package access describes a scene to assistive technology, in the terms of no
// particular protocol. It holds only values; see scene.Access for their source.
package access
