#!/bin/bash
# Cached code and profiles load, initialize and fail nothing sooner than the program would.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

"$checkout/tests/cache/edit.py" original "$programs" app.jar
run "loaded at 0, initialized at 1" -cp app.jar Laziness 0
cp -a lungo trained

run "loaded at 100, initialized at 101" -cp app.jar Laziness 100
expect_cached Laziness::step
run "loaded at start, initialized at 1501" -cp app.jar Laziness 1500 early

"$checkout/tests/cache/edit.py" instance "$programs" app.jar
run "failed in step at 1500" -XX:CodeCacheDir=trained -cp app.jar Laziness 1500 early
expect_compiled Laziness::step
