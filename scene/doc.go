// Package scene is the retained tree of one surface, from commit to display list.
//
// A change marks its node, and links the path from there to the root. Each
// later stage follows only those paths, and whatever the stage before it found
// to have changed:
//
//  1. [Scene.Commit] edits the tree, and keeps a journal to undo a refusal.
//  2. restyle computes styles and shapes text, down the paths.
//  3. The layout tree lays out what is dirty.
//  4. refresh finds each node's extent, back up the paths until one stays the same.
//     Long containers index their children's, so that finding the visible ones is a search.
//  5. [Scene.Update] keeps a view for each node that can be seen. Views are the
//     display list, and what the pointer is tested against.
//
// A Scene is not safe for concurrent use, with one exception: the list that
// Update returns may be painted while a commit is applied.
package scene
