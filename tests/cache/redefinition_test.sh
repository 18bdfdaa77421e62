#!/bin/bash
# Cached code goes when a callee in it is redefined, and is not installed afterwards.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

make_agent Redefiner

# run_edited_in ROUND RESULT [OPTION...]
run_edited_in() {
    run "$2" "${@:3}" -javaagent:agent.jar -cp "$programs" Redefiner "edited/Editions\$Callee.class" "$1"
}

run_edited_in 1000 1111000
cp -a lungo trained
run_edited_in 500 1666500
expect_cached Editions::inlining
run_edited_in 0 2222000 -XX:CodeCacheDir=trained
expect_compiled Editions::inlining
