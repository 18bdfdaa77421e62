#!/bin/bash
# Recorded compiles give the same LLVM IR again. tests/opt/replay-app does the same for a whole application.
# shellcheck source=tests/opt/common.sh
source "$(dirname "$0")/common.sh"

record switches PrunedSwitches -XX:CompileLog=switches.log
expect_all_replayed switches switches.log
record handles RetargetedCallSites -XX:CompileThreshold=200 -XX:CompileLog=handles.log
expect_all_replayed handles handles.log
