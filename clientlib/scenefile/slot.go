package scenefile

import (
	"fmt"
	"strconv"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
)

var (
	uidType = parsed(schema{"type": "integer", "minimum": 0}, parseUID)

	slotName = define("name", nameType, `The name by which another process fills a slot, with "slot" in its scene.`)
	users    = define("users", listOf(uidType), "The uids that may fill a slot. The default is the scene's own user.")

	slotKind = &kind{
		name: "slot", keys: keyChildren | slotName.bit | users.bit, check: needs(slotName.key),
		render: func(n *node) ui.Element {
			return ui.Slot(slotName.of(&n.content), n.children...).AllowUsers(users.of(&n.content)...)
		},
	}
)

func parseUID(text string) (uint32, error) {
	uid, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
	if err != nil {
		return 0, fmt.Errorf("expected a user's number, as id -u prints it, found %s", suggest.Quote(text))
	}
	return uint32(uid), nil
}
