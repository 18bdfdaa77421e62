#!/bin/bash
# lungo-bisect names both when a pass and LLVM's optimizer are wrong only together. The command is a script.
# shellcheck source=tests/bisect/common.sh
source "$(dirname "$0")/common.sh"

build_plugin "$checkout/tests/bisect/planted_fault.c" planted.so
expect_findings 0 $'Method: Mixer::mix(J)J\nPass: no_overflow\nPass: LLVM\'s optimizer' -- \
    sh -c '"$@" 2>&1' sh "${java[@]}" -XX:PassPlugin=./planted.so -XX:SkipPasses=signed_shifts Mixer
expect_also "With -XX:LLVMPasses= and all methods compiled, the result is right."
