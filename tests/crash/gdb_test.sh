#!/bin/bash
# With lib/lungo-gdb.py, gdb's backtrace names compiled frames and goes through them.
# shellcheck source=tests/crash/common.sh
source "$(dirname "$0")/common.sh"

backtrace() {
    gdb --batch --nx --readnever --command "$built_home/lib/lungo-gdb.py" --eval-command run --eval-command backtrace \
        --args "${java[@]}" "${compiled[@]}" Faults "$1" > frames 2>&1
}

backtrace store
has frames '^#0 .* store_nowhere' '^#[0-9]+ .* in short_call_stub' '^#[0-9]+ .* in Faults::outer \[peak\]' \
    '^#[0-9]+ .* in call_compiled' '^#[0-9]+ .* in start_thread'
