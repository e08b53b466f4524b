#!/usr/bin/env bash
# A live status panel. It writes updates to compositorctl run and reads its events.
#
#   panel.sh [SECONDS between samples]
set -euo pipefail

interval=${1:-1}
history=() live=true busy_before=0 total_before=0

coproc panel { compositorctl run "$(dirname "$0")/panel.json"; }
pid=$panel_PID
exec {events}<&"${panel[0]}" {updates}>&"${panel[1]}"

# send writes an update. If the window has just been closed, the next read says so.
trap '' PIPE
send() { echo "$1" 2>/dev/null >&"$updates" || true; }

# meter prints the update of a bar, which turns amber and then red as it fills.
meter() {
	local tone=info
	(($2 < 80)) || tone=warning
	(($2 < 95)) || tone=danger
	printf '{"id": "%s", "value": %d, "tone": "%s"}' "$1" "$2" $tone
}

sample() {
	local user nice system idle waiting seconds
	read -r _ user nice system idle waiting _ </proc/stat
	read -r seconds _ </proc/uptime
	local busy=$((user + nice + system)) minutes=$((${seconds%.*} / 60))
	local total=$((busy + idle + waiting))
	local cpu=$((100 * (busy - busy_before) / (total > total_before ? total - total_before : 1)))
	busy_before=$busy total_before=$total
	history+=("$cpu")
	((${#history[@]} <= 60)) || history=("${history[@]:1}")

	# An array on one line is one frame.
	local IFS=, line
	printf -v line '[{"id": "cpu", "text": "%d%%"}, {"id": "history", "values": [%s]}, {"id": "uptime", "text": "up %d h %d min"}, %s, %s]' \
		$cpu "${history[*]}" $((minutes / 60)) $((minutes % 60)) \
		"$(meter memory "$(awk '/^MemTotal/ {all = $2} /^MemAvailable/ {print int(100 * (all - $2) / all)}' /proc/meminfo)")" \
		"$(meter disk "$(df --output=pcent / | tr -dc 0-9)")"
	send "$line"
}

handle() {
	case $1 in
	'{"event":"ready"'*) send '{"id": "host", "text": "'"${HOSTNAME//[^[:alnum:].-]/}"'"}' && sample ;;
	'{"event":"click","id":"clear"}') history=() && send '{"id": "history", "values": []}' ;;
	'{"event":"change","id":"live","value":true}') live=true && send '{"id": "light", "style": {"background": "var(--success)"}}' ;;
	'{"event":"change","id":"live","value":false}') live=false && send '{"id": "light", "style": {"background": "var(--outline)"}}' ;;
	'{"event":"error"'*) echo "$1" >&2 ;;
	esac
}

# read gives 1 once the window is closed, and more than 128 when its time is up, maybe in mid-line.
event=
while true; do
	read -r -t "$interval" -u "$events" part && status=0 || status=$?
	event+=$part
	if ((status == 0)); then
		handle "$event"
		event=
	elif ((status <= 128)); then
		break
	elif $live; then
		sample
	fi
done
wait "$pid"
