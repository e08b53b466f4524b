package atspi

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene/access"
)

// role is an AtspiRole.
type role struct {
	number uint32
	name   string
}

var (
	roleApplication  = role{75, "application"}
	roleFrame        = role{23, "frame"}
	roleFiller       = role{20, "filler"}
	rolePanel        = role{39, "panel"}
	roleScrollPane   = role{49, "scroll pane"}
	rolePassword     = role{40, "password text"}
	roleToggleButton = role{62, "toggle button"}
)

var roles = [ipc.LastRole + 1]role{
	ipc.RoleButton:       {43, "push button"},
	ipc.RoleLink:         {88, "link"},
	ipc.RoleCheckbox:     {7, "check box"},
	ipc.RoleSwitch:       roleToggleButton,
	ipc.RoleRadio:        {44, "radio button"},
	ipc.RoleOption:       {32, "list item"},
	ipc.RoleTab:          {37, "page tab"},
	ipc.RoleMenuItem:     {35, "menu item"},
	ipc.RoleTooltip:      {64, "tool tip"},
	ipc.RoleHeading:      {83, "heading"},
	ipc.RoleLabel:        {29, "label"},
	ipc.RoleListItem:     {32, "list item"},
	ipc.RoleRow:          {90, "table row"},
	ipc.RoleCell:         {56, "table cell"},
	ipc.RoleColumnHeader: {10, "column header"},
	ipc.RoleAlert:        {101, "notification"},
	ipc.RoleStatus:       {54, "status bar"},
	ipc.RoleLog:          {111, "log"},
	ipc.RoleGroup:        rolePanel,
	ipc.RoleRadioGroup:   rolePanel,
	ipc.RoleSlider:       {51, "slider"},
	ipc.RoleTextField:    {79, "entry"},
	ipc.RoleTextArea:     {79, "entry"},
	ipc.RoleSelect:       {11, "combo box"},
	ipc.RoleListBox:      {98, "list box"},
	ipc.RoleTabList:      {38, "page tab list"},
	ipc.RoleTabPanel:     roleScrollPane,
	ipc.RoleMenu:         {33, "menu"},
	ipc.RoleMenuBar:      {34, "menu bar"},
	ipc.RoleToolbar:      {63, "tool bar"},
	ipc.RoleNavigation:   {110, "landmark"},
	ipc.RoleDialog:       {16, "dialog"},
	ipc.RoleAlertDialog:  {2, "alert"},
	ipc.RoleProgressBar:  {42, "progress bar"},
	ipc.RoleSpinner:      {3, "animation"},
	ipc.RoleSeparator:    {50, "separator"},
	ipc.RoleSplitter:     {50, "separator"},
	ipc.RoleList:         {31, "list"},
	ipc.RoleTable:        {55, "table"},
	ipc.RoleImage:        {27, "image"},
	ipc.RoleChart:        {80, "chart"},
}

func roleOf(o *access.Object) role {
	switch {
	case o.ID == access.Window:
		return roleFrame
	case o.Is(access.Secret):
		return rolePassword
	case o.Role == ipc.RoleButton && o.States&ipc.StatePressed != 0:
		return roleToggleButton
	case o.Role != ipc.RoleNone:
		return roles[o.Role]
	case o.Kind == ipc.KindText:
		return roles[ipc.RoleLabel]
	case o.Kind == ipc.KindImage || o.Kind == ipc.KindPath && o.Label != "":
		return roles[ipc.RoleImage]
	case o.Is(access.Scrolls):
		return roleScrollPane
	case o.Label != "" || o.Flags&(access.Focusable|access.Clickable) != 0:
		return rolePanel
	}
	return roleFiller
}

// These are AtspiLive: how urgently a change is spoken.
const (
	notLive = iota
	polite
	assertive
)

var liveness = map[ipc.Role]int32{ipc.RoleStatus: polite, ipc.RoleLog: polite, ipc.RoleAlert: assertive}
