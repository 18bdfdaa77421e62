#!/bin/bash
# Code that relies on there being no subclass is not installed after one is loaded, and goes when one is.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

run 1000 -cp "$programs" Hierarchy 1000
cp -a lungo trained
run 1000 -cp "$programs" Hierarchy 1000
expect_cached Hierarchy::call

run 1250 -cp "$programs" Hierarchy 500
expect_cached Hierarchy::call

run 1500 -XX:CodeCacheDir=trained -cp "$programs" Hierarchy 0
expect_compiled Hierarchy::call

# With no -Xbatch nothing is compiled so soon, and the method's alarm goes off at every other call.
run 1000 -XX:CodeCacheDir=waiting -cp "$programs" Hierarchy 1000
expect 0 "result 1500" "${java[0]}" -XX:CodeCacheDir=waiting -XX:-TieredCompilation -XX:CompileThreshold=2 \
    -Xlog:jit+compilation=debug -cp "$programs" Hierarchy 0
attempts=$(grep -c "Hierarchy::call" <<< "$output")
((attempts > 1 && attempts < 50)) || fail "code that cannot be installed was tried $attempts times"
