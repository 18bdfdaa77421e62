#!/bin/bash
# A static final with a new value gives the new result, and leaves the code that does not read it in use.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

run "[500, 500000, 500, 1500]" -cp "$programs" Constants
run "[500, 500000, 500, 1500]" -cp "$programs" Constants
for method in flag number text shape; do
    expect_cached "Constants::$method"
done

run "[1000, 500000, 500, 1500]" -Dflag=true -cp "$programs" Constants
expect_cached Constants::shape
run "[500, 5000, 500, 1500]" -Dnumber=100 -cp "$programs" Constants
expect_cached Constants::shape
run "[500, 500000, 2000, 1500]" -Dtext=bcd -cp "$programs" Constants
expect_cached Constants::shape
run "[500, 500000, 500, 2000]" -Dshape=1 -cp "$programs" Constants
expect_cached Constants::flag

# An object of another class is no reason to drop the code for the first.
run "[500, 500000, 500, 1500]" -cp "$programs" Constants
expect_cached Constants::shape
