#!/bin/bash
# Where the cache cannot be trusted or written, the program runs as ever and nothing is said.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

run_sum compiled
[[ $(stat --format %a lungo) == 700 ]] || fail "the folder is not private"
chmod g+w lungo
run_sum compiled
expect 0 "may write to it" "${java[@]}" -XX:+PrintCodeCacheDir
chmod g-w lungo

# Root may write anywhere, unless it gives up that capability.
mv lungo "an image"
chmod -R a=rX "an image"
before=$(stat --format '%n %i' "an image"/*)
(
    ((EUID != 0)) || java=(setpriv --bounding-set=-dac_override --inh-caps=-dac_override "${java[@]}")
    run_sum cached "-XX:CodeCacheDir=an image"
    run 1000 "-XX:CodeCacheDir=an image" -cp "$programs" Hierarchy 1000
)
[[ $(stat --format '%n %i' "an image"/*) == "$before" ]] || fail "the read-only folder has changed"
chmod -R u+w "an image"

quietly=("$built_home/bin/java" -Xbatch -XX:CompileThreshold=200 -XX:-UsePerfData -cp "$programs" Sum)
expect_one_line 0 "result 332833500" env -u XDG_CACHE_HOME -u HOME "${quietly[@]}"
expect_one_line 0 "result 332833500" env -u XDG_CACHE_HOME HOME="$scratch/absent" "${quietly[@]}"
expect_one_line 0 "result 332833500" prlimit --fsize=100 "${quietly[@]}"
[[ ! -e absent && -z $(find . -path './lungo/*') ]] || fail "something was written: $(ls -R)"
