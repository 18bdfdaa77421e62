#!/bin/bash
# Code is bound to the bytes that an agent gives a class, and not to those on disk.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

make_agent Editor

# run_with FOLDER RESULT HOW: the agent takes the callee from that folder.
run_with() {
    run "[3333000, $2, 5000]" "-javaagent:agent.jar=$1/Editions\$Callee.class" -cp "$programs" Editions
    "expect_$3" Editions::inlining
}

run_with "$programs" 1111000 compiled
run_with edited 2222000 compiled
expect_cached Editions::own
run_with edited 2222000 cached
run "[3333000, 1111000, 5000]" -cp "$programs" Editions
