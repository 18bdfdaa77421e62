#!/bin/bash
# Cached code for which the code region has no room is left out.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

run 251000 -cp "$programs" Generated
run 251000 -XX:ReservedCodeCacheSize=4k -Xlog:jit+compilation=debug -cp "$programs" Generated
[[ $output == *"waits for room"* ]] || fail "the region was never full: $output"
