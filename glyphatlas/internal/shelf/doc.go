// Package shelf packs rectangles into a page, and takes them back one by one.
//
// The page is a stack of shelves, each holding rectangles of about one height
// side by side. Freed space merges with its neighbours, along the shelf and then
// between empty shelves, so a few rectangles that stay do not keep the rest of
// the page from serving other sizes.
package shelf
