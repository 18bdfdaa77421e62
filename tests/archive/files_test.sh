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

# expect_file layer|classes [OPTION...]: a run uses that archive. Its path stays in $file.
expect_file() {
    expect 0 "the $1 from" "${cached[@]}" "${@:2}" "${hello[@]}"
    file=cache/$(grep -oP "the $1 from \K\S+" <<< "$output")
}

expect_rebuilt() {
    expect 0 "Wrote the $1" "${cached[@]}" "${hello[@]}"
    [[ $output == *"Hello from"* ]] || fail "the program did not run: $output"
    expect_file "$1"
}

expect 0 "Wrote the classes" "${cached[@]}" -client "${hello[@]}"
for contents in layer classes; do
    expect_file "$contents" -client
    other_vms_file=$file
    expect_file "$contents"
    cp "$other_vms_file" "$file"
    expect_rebuilt "$contents"

    for size in 0 4 -4096 +4096; do
        truncate --size="$size" "$file"
        expect_rebuilt "$contents"
    done
    for offset in 0 8 100000; do
        printf 'damage' | dd of="$file" bs=1 seek="$offset" conv=notrunc status=none
        expect_rebuilt "$contents"
    done
done

# A folder too small for the classes still gets the layer.
rm -r cache
expect 0 "Wrote the layer" "${cached[@]}" -XX:CodeCacheDirSize=1m "${hello[@]}"
[[ $output != *"Wrote the classes"* ]] || fail "the folder's limit was passed: $output"
expect_file layer -XX:CodeCacheDirSize=1m
