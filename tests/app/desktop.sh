#!/usr/bin/env bash
# Drives the real application on an X server of its own, with no window manager.
# Usage: desktop.sh PROGRAM SAMPLE
#
# X delivers input in order, so nothing here waits for a set time: each step ends when the window's
# title shows its effect.
set -euo pipefail
program=$1
sample=$2

if [[ ${3:-} != --inside ]]; then
    for tool in xvfb-run xauth xdotool; do
        command -v $tool >/dev/null || { echo "Skipped: there is no $tool." && exit 77; }
    done
    # -r keeps a key from repeating when a busy machine releases it late.
    exec xvfb-run -a -s "-screen 0 1280x1200x24 -r -noreset" "$0" "$program" "$sample" --inside
fi

folder=$(mktemp -d)
pid=
trap '[[ -z $pid ]] || kill "$pid" 2>/dev/null; rm -rf "$folder"' EXIT
export QT_QPA_PLATFORM=xcb QT_IM_MODULE=compose
export XDG_CONFIG_HOME=$folder XDG_DATA_HOME=$folder XDG_RUNTIME_DIR=$folder
# The user's own session bus is left alone.
export DBUS_SESSION_BUS_ADDRESS=unix:path=$folder/no-bus
export LSAN_OPTIONS="suppressions='$(dirname "$0")/../support/leaks.supp':print_suppressions=0"
file=$folder/level.json
cp "$sample" "$file"

# Sets `window` once one of the application's has this title, which is a regular expression.
await_title() {
    local deadline=$((SECONDS + 120))
    until window=$(xdotool search --onlyvisible --limit 1 --name "^$1 - Inspeqt" 2>/dev/null); do
        if ((SECONDS > deadline)) || ! kill -0 "$pid"; then
            echo "The title never became $1 (line ${BASH_LINENO[0]})." >&2
            exit 1
        fi
        sleep 0.1
    done
}
await_saved() { await_title 'level\.json'; }
await_modified() { await_title 'level\.json\*'; }

start() {
    "$program" "$file" &
    pid=$!
    "${1:-await_saved}"
    xdotool windowfocus --sync "$window"
}

quit() {
    xdotool key ctrl+q
    wait "$pid"
    pid=
}

# The third row is the sun's intensity only while the second category is shown alone.
edit_intensity() {
    xdotool key ctrl+2 Home Down Down Return
    xdotool type -- "$1"
    xdotool key Return
    await_modified
}

expect_intensity() {
    diff <(sed "s/\"sunIntensity\": 60,/\"sunIntensity\": $1,/" "$sample") "$file"
    [[ $("$program" get "$file" sunIntensity) == "$1" ]]
}

start
edit_intensity 15
xdotool key ctrl+z
await_saved
edit_intensity '*=0.5'
expect_intensity 60
xdotool key ctrl+s
await_saved
quit
expect_intensity 30

start
edit_intensity '+=12'
xdotool key ctrl+s
await_saved
quit
expect_intensity 42

# Work that was never saved comes back after a kill, and only once.
start
edit_intensity 77
deadline=$((SECONDS + 120))
until grep -qs '"sunIntensity": 77' "$folder"/Inspeqt/inspeqt/recovery/*.unsaved; do
    ((SECONDS < deadline)) || { echo "No copy of the unsaved work was made." >&2 && exit 1; }
    sleep 0.1
done
kill -KILL "$pid"
wait "$pid" 2>/dev/null || true
expect_intensity 42
start await_modified
xdotool key ctrl+s
await_saved
quit
expect_intensity 77
start
quit
