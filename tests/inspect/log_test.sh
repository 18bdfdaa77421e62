#!/bin/bash
# -XX:CompileLog: its events, and files that cannot be written.
# shellcheck source=tests/inspect/common.sh
source "$(dirname "$0")/common.sh"

run_inspected '-XX:CompileLog=log of %p' -XX:SkipPasses=strips
"$here/check.py" log "log of "[0-9]*

expect 1 "cannot write missing/log: No such file" "${java[@]}" -XX:CompileLog=missing/log Inspected
run_inspected -XX:CompileLog=/dev/full
[[ $(grep -c "No space left" <<< "$output") == 1 ]] || fail "wanted one warning: $output"
