#!/bin/bash
# A program that never exits leaves its code too.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

mkfifo input
"${java[@]}" -cp "$programs" Server <> input > /dev/null &
server=$!
trap 'kill -9 $server 2> /dev/null; rm -rf "$scratch"' EXIT
until [[ -n $(find . -name '*.lungo-code') ]]; do
    ((SECONDS < 60)) || fail "nothing was saved"
    sleep 0.1
done
kill -9 $server
wait $server || true
trap 'rm -rf "$scratch"' EXIT

run 332833500 -cp "$programs" Server < /dev/null
expect_cached Sum::square
