#!/bin/bash
# Eight processes fill one cache at once, and a ninth uses it.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

for i in {1..8}; do
    quotient=$((1000 / i))
    run "[500, $((500 * quotient)), 500, 1500]" "-Dnumber=$i" -cp "$programs" Constants &
    processes+=($!)
done
for process in "${processes[@]}"; do
    wait "$process"
done
run "[500, 500000, 500, 1500]" -cp "$programs" Constants
expect_cached Constants::shape
[[ $(find lungo -name '*.lungo-code' | wc -l) == 1 && -z $(find lungo -name '*.lungo-part') ]] ||
    fail "there are stray files: $(ls lungo)"
