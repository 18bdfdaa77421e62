#!/bin/bash
# A damaged archive is written anew, and runs may write one side by side.
# shellcheck source=tests/archive/common.sh
source "$(dirname "$0")/common.sh"

runs=()
for i in {1..8}; do
    "${cached[@]}" "${hello[@]}" > "run$i.txt" &
    runs+=($!)
done
for run in "${runs[@]}"; do
    wait "$run" || fail "one of the first runs failed: $(cat run*.txt)"
done
expect 0 "Restored the layer" "${cached[@]}" "${hello[@]}"
file=cache/$(grep -oP 'from \K\S+' <<< "$output" | head -1)
size=$(stat --format %s "$file")

expect_rebuilt() {
    expect 0 "Wrote the layer" "${cached[@]}" "${hello[@]}"
    [[ $output == *"Hello from"* ]] || fail "the program did not run: $output"
    expect 0 "Restored the layer" "${cached[@]}" "${hello[@]}"
}

for length in 0 4 8 $((size / 2)) $((size + 4096)); do
    truncate --size "$length" "$file"
    expect_rebuilt
done
for offset in 0 8 $((size / 2)); do
    printf 'damage' | dd of="$file" bs=1 seek="$offset" conv=notrunc status=none
    expect_rebuilt
done

# One of another VM, under this one's name.
expect 0 "Wrote the layer" "${cached[@]}" -client "${hello[@]}"
cp "cache/$(grep -oP ' to \K[^:]+' <<< "$output")" "$file"
expect_rebuilt
