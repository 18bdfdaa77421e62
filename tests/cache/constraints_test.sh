#!/bin/bash
# A call that only an earlier run made puts no constraint on this run's class loaders.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

run refused -cp "$programs" Constraints true
run "two tokens" -cp "$programs" Constraints false
