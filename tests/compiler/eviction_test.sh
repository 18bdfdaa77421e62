#!/bin/bash
# In a small code region, cold code makes way for new code.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

region=16384
# shellcheck disable=SC2016 # The dollar sign is part of the class's name.
expect 0 "ALL CHECKS PASSED" "$build/jdk17/bin/java" -Xbatch -XX:CompileThreshold=400 -XX:+PrintCompilation \
    -XX:CompileOnly='SmallCodeRegion$Step' -XX:ReservedCodeCacheSize=$region -cp "$build/tests/java" SmallCodeRegion
peak_bytes=$(sed -n 's/.* 4 Small.* nodes, \([0-9]*\) bytes.*/\1/p' <<< "$output" | awk '{ sum += $1 } END { print sum + 0 }')
((peak_bytes > region)) || fail "only $peak_bytes bytes of peak code were ever installed: $output"
