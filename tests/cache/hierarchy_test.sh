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
