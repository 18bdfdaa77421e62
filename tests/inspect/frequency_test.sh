#!/bin/bash
# Quick code counts the branches that it folds, so the peak tier knows how often the calls after them run.
# shellcheck source=tests/inspect/common.sh
source "$(dirname "$0")/common.sh"

"$stock_jdk/bin/javac" -d . "$here/Folded.java"
expect 0 3000000 "$build/jdk17/bin/java" -Xbatch -XX:CompileOnly=Folded::step -XX:CompileLog=log Folded
grep -q '"tier":"quick"' log || fail "no quick code ran: $(cat log)"
decision=$(grep '"callee":"Folded::work"' log | tail -n 1)
[[ $decision =~ \"frequency\":(0\.9|1\.0) ]] || fail "the call should run once in each: $decision"
