#!/usr/bin/env bash
# Shows the market terminal on a daemon of its own until the window is closed. With no
# display it saves a picture of it, prints the statistics and exits.
#
# BIN holds the programs, OUT receives the picture, and BUS is the daemon's --bus.
set -euo pipefail

bin=${BIN:-bin}
out=${OUT:-out}
private=$(mktemp -d)
export COMPOSITORD_SOCKET=$private/socket

daemon='' demo=''
stop() {
	local pid
	for pid in $demo $daemon; do
		kill "$pid" 2>/dev/null && wait "$pid" || true
	done
	rm -rf "$private"
}
trap stop EXIT
trap 'exit 130' INT TERM HUP

# await retries a command for as long as the process $1 lives, 30 seconds at most.
await() {
	local pid=$1 deadline=$((SECONDS + 30))
	shift
	until "$@" &>/dev/null; do
		kill -0 "$pid" 2>/dev/null || exit 1 # it has said why
		((SECONDS < deadline)) || { "$@" || exit; }
		sleep 0.05
	done
}

flags=(--socket "$COMPOSITORD_SOCKET" --bus "${BUS:-none}" --renderer gpu)
[[ ${DISPLAY:-} ]] || flags+=(--headless)
"$bin/compositord" "${flags[@]}" &
daemon=$!
await $daemon "$bin/compositorctl" stats

"$bin/market" &
demo=$!
if [[ ${DISPLAY:-} ]]; then
	echo "Close the window to stop. To look inside: $bin/compositorctl --socket $COMPOSITORD_SOCKET stats"
	wait $demo
	exit
fi

mkdir -p "$out"
screenshot=("$bin/compositorctl" screenshot 1 -o "$out/market.png")
await $demo "${screenshot[@]}"
sleep 1 # for some prices to tick
"${screenshot[@]}"
"$bin/compositorctl" stats
echo "There is no display, so the window was saved as $out/market.png"
