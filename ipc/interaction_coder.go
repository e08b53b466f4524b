package ipc

// SetTraits implements [Operations].
func (c *operationCoder) SetTraits(id NodeID, traits Traits) error {
	start(c, opSetTraits, &id)
	if unsigned(&c.coder, &traits); c.done() {
		return nil
	}
	return c.to.SetTraits(id, traits)
}

// SetShortcuts implements [Operations].
func (c *operationCoder) SetShortcuts(id NodeID, keys []Chord) error {
	start(c, opSetShortcuts, &id)
	list(&c.coder, &keys, 3)
	for i := range keys {
		c.string(&keys[i].Key)
		octet(&c.coder, &keys[i].Mods)
		c.bool(&keys[i].Global)
	}
	if c.done() {
		return nil
	}
	return c.to.SetShortcuts(id, keys)
}

// SetPopup implements [Operations].
func (c *operationCoder) SetPopup(id NodeID, popup Popup) error {
	start(c, opSetPopup, &id)
	octet(&c.coder, &popup.Side)
	octet(&c.coder, &popup.Align)
	signed(&c.coder, &popup.Gap)
	c.bool(&popup.AtPoint)
	c.units(&popup.At.X, &popup.At.Y)
	c.bool(&popup.Tooltip)
	c.bool(&popup.Dismissible)
	if c.bool(&popup.TrapsFocus); c.done() {
		return nil
	}
	return c.to.SetPopup(id, popup)
}

// SetList implements [Operations].
func (c *operationCoder) SetList(id NodeID, rows List) error {
	start(c, opSetList, &id)
	unsigned(&c.coder, &rows.Count)
	unsigned(&c.coder, &rows.First)
	signed(&c.coder, &rows.RowHeight)
	if c.bool(&rows.Fixed); c.done() {
		return nil
	}
	return c.to.SetList(id, rows)
}

// SetEditor implements [Operations].
func (c *operationCoder) SetEditor(id NodeID, editor Editor) error {
	start(c, opSetEditor, &id)
	c.bool(&editor.Multiline)
	c.bool(&editor.Secret)
	c.bool(&editor.ReadOnly)
	if c.string(&editor.Placeholder); c.done() {
		return nil
	}
	return c.to.SetEditor(id, editor)
}

// DefineKeyframes implements [Operations].
func (c *operationCoder) DefineKeyframes(name string, frames []Keyframe) error {
	octet(&c.coder, new(opDefineKeyframes))
	c.string(&name)
	list(&c.coder, &frames, 5)
	for i := range frames {
		c.float(&frames[i].Offset)
		unsigned(&c.coder, &frames[i].Style)
	}
	if c.done() {
		return nil
	}
	return c.to.DefineKeyframes(name, frames)
}

// Focus implements [Operations].
func (c *operationCoder) Focus(id NodeID) error {
	if start(c, opFocus, &id); c.done() {
		return nil
	}
	return c.to.Focus(id)
}

// ShowFocusRing implements [Operations].
func (c *operationCoder) ShowFocusRing() error {
	if octet(&c.coder, new(opShowFocusRing)); c.done() {
		return nil
	}
	return c.to.ShowFocusRing()
}

// Reveal implements [Operations].
func (c *operationCoder) Reveal(id NodeID, smooth bool) error {
	start(c, opReveal, &id)
	if c.bool(&smooth); c.done() {
		return nil
	}
	return c.to.Reveal(id, smooth)
}

// Scroll implements [Operations].
func (c *operationCoder) Scroll(id NodeID, to ScrollTarget) error {
	start(c, opScroll, &id)
	octet(&c.coder, &to.Mode)
	unsigned(&c.coder, &to.Row)
	c.units(&to.Offset.X, &to.Offset.Y)
	if c.bool(&to.Smooth); c.done() {
		return nil
	}
	return c.to.Scroll(id, to)
}

// EditText implements [Operations].
func (c *operationCoder) EditText(id NodeID, edit Edit) error {
	start(c, opEditText, &id)
	if c.edit(&edit); c.done() {
		return nil
	}
	return c.to.EditText(id, edit)
}

// Select implements [Operations].
func (c *operationCoder) Select(id NodeID, selection Selection) error {
	start(c, opSelect, &id)
	if c.selection(&selection); c.done() {
		return nil
	}
	return c.to.Select(id, selection)
}

// SetClipboard implements [Operations].
func (c *operationCoder) SetClipboard(text string) error {
	octet(&c.coder, new(opSetClipboard))
	if c.string(&text); c.done() {
		return nil
	}
	return c.to.SetClipboard(text)
}

func (c *coder) edit(e *Edit) {
	unsigned(c, &e.Version)
	unsigned(c, &e.Start)
	unsigned(c, &e.End)
	c.string(&e.Text)
}

func (c *coder) selection(s *Selection) {
	for _, point := range [...]*TextPoint{&s.Anchor, &s.Caret} {
		unsigned(c, &point.Row)
		unsigned(c, &point.Offset)
	}
}

func (c *coder) nodeID(surface *SurfaceID, serial *Serial, node *NodeID) {
	c.commitID(surface, serial)
	unsigned(c, node)
}

func (Scrolled) tag() tag { return tagScrolled }
func (m Scrolled) code(c *coder) Message {
	c.nodeID(&m.Surface, &m.Serial, &m.Node)
	unsigned(c, &m.Row)
	c.units(&m.Offset.X, &m.Offset.Y)
	c.bool(&m.AtEnd)
	return decoded(c, m)
}

func (RowsWanted) tag() tag { return tagRowsWanted }
func (m RowsWanted) code(c *coder) Message {
	c.nodeID(&m.Surface, &m.Serial, &m.Node)
	unsigned(c, &m.First)
	unsigned(c, &m.End)
	unsigned(c, &m.Top)
	return decoded(c, m)
}

func (Focused) tag() tag { return tagFocused }
func (m Focused) code(c *coder) Message {
	c.nodeID(&m.Surface, &m.Serial, &m.Node)
	c.bool(&m.Ring)
	return decoded(c, m)
}

func (Edited) tag() tag { return tagEdited }
func (m Edited) code(c *coder) Message {
	c.nodeID(&m.Surface, &m.Serial, &m.Node)
	c.edit(&m.Edit)
	c.bool(&m.ByClient)
	return decoded(c, m)
}

func (Selected) tag() tag { return tagSelected }
func (m Selected) code(c *coder) Message {
	c.nodeID(&m.Surface, &m.Serial, &m.Node)
	c.selection(&m.Selection)
	return decoded(c, m)
}

func (CopyWanted) tag() tag { return tagCopyWanted }
func (m CopyWanted) code(c *coder) Message {
	c.nodeID(&m.Surface, &m.Serial, &m.Node)
	c.selection(&m.Selection)
	return decoded(c, m)
}
