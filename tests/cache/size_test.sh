#!/bin/bash
# The folder stays within its bound, at the cost of the program that ran longest ago.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

limit=200000
mkdir -m 700 lungo
old=lungo/00000000000000000000000000000000.lungo-code
head --bytes=$((limit - 100)) /dev/zero | tee lungo/notes.txt > $old
touch --date 2020-01-01 lungo/*

run_sum compiled -XX:CodeCacheDirSize=$limit
run_sum cached -XX:CodeCacheDirSize=$limit
[[ ! -e $old && -e lungo/notes.txt ]] || fail "the wrong files were evicted: $(ls -l lungo)"
(($(cat lungo/*.lungo-* | wc --bytes) <= limit)) || fail "the folder is too large: $(ls -l lungo)"
