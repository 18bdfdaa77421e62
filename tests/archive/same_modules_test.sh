#!/bin/bash
# A program sees the same module system with each kind of archive as with none.
# shellcheck source=tests/archive/common.sh
source "$(dirname "$0")/common.sh"
compile_report

# What the writing run was given must not reach the next.
expect 0 "Wrote the layer" "${cached[@]}" -client -Dsecret=swordfish -XX:AutoBoxCacheMax=500 "${hello[@]}"
expect_same_report "Restored the layer"
expect_same_report "Restored the layer" -esa -XX:+VerifyHeap -XX:CollectEvery=500

expect 0 "Wrote the graph" "${cached[@]}" -client --add-opens java.base/java.lang=ALL-UNNAMED \
    --enable-native-access=ALL-UNNAMED,java.sql "${hello[@]}"
expect_same_report "Restored the graph" --add-exports java.base/jdk.internal.misc=ALL-UNNAMED \
    --add-opens java.base/java.util=ALL-UNNAMED --add-reads java.sql=ALL-UNNAMED
expect_same_report "Restored the graph" --enable-native-access=ALL-UNNAMED

expect 0 "Wrote the layer" "${cached[@]}" -client --add-modules ALL-DEFAULT "${hello[@]}"
expect_same_report "Restored the layer" --add-modules ALL-DEFAULT

if grep -rqF -e swordfish -e hello.jar -e Hello -e "$scratch" cache; then
    fail "an archive holds something of the program"
fi
