#!/bin/bash
# Recorded compiles give the same LLVM IR again. tests/opt/replay-app does the same for a whole application.
# shellcheck source=tests/opt/common.sh
source "$(dirname "$0")/common.sh"

for program in PrunedSwitches InlinedExceptions RetargetedCallSites; do
    record "$program" "$program" -XX:CompileThreshold=200 -XX:CompileLog="$program.log"
    expect_all_replayed "$program" "$program.log"
done
