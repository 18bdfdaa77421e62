#!/bin/bash
# Flipped bytes, a cut file and a kill during a write cost only compiles.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

# flip FIRST STEP: changes those bytes of the file of code.
flip() {
    python3 - lungo/*.lungo-code "$@" << 'END'
import pathlib, sys
path, where = pathlib.Path(sys.argv[1]), slice(int(sys.argv[2]), None, int(sys.argv[3]))
data = bytearray(path.read_bytes())
data[where] = bytes(byte ^ 1 for byte in data[where])
path.write_bytes(data)
END
}

expect_rebuilt() {
    run_sum compiled
    run_sum cached
}

expect_rebuilt
flip 10 1000000000
expect_rebuilt
# Every record, behind an index that is whole: the header has 312 bytes, and its count is at 300.
flip $((312 + 32 * $(od --address-radix=n --format=u4 --skip-bytes=300 --read-bytes=4 lungo/*.lungo-code))) 7
expect_rebuilt
truncate --size=-100 lungo/*.lungo-code
expect_rebuilt

run 1000 -cp "$programs" Hierarchy 1000
cp "$build/tests/native/libkilled_writing.so" .
expect 137 "" env LD_PRELOAD=./libkilled_writing.so "${java[@]}" -cp "$programs" Hierarchy 0
[[ -n $(find lungo -name '*.lungo-part' -size +0) ]] || fail "the VM was not killed while it wrote: $output"
run 1000 -cp "$programs" Hierarchy 1000
expect_cached Hierarchy::call
[[ -z $(find lungo -name '*.lungo-part') ]] || fail "the temporary file was left"
