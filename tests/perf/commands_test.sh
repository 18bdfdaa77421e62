#!/bin/bash
# lungo-ab and lungo-passes work from an installed home, and report wrong results and bad options.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

install_home home
export XDG_CACHE_HOME=$scratch/cache
briefly=(--small --seconds 0 --rounds 2)

expect 0 "| loop-edit | " home/bin/lungo-ab kernels --only loop-edit "${briefly[@]}" --b-options -Xint --plot plot.svg
[[ $output == *"B: '$scratch/home/bin/java' -Xint"* ]] || fail "the default is not the script's own home: $output"
[[ $(grep -o '<polyline' plot.svg | wc -l) == 6 ]] || fail "the plot lacks two runs and a median for each side"

mkdir -p set/src
printf 'heap = "64m"\n[workloads.salted]\nmain = "Salted"\npackages = []\njars = []\n' > set/manifest.toml
cp "$checkout/tests/perf/Salted.java" set/src
expect 1 "FAILED: salted, B: wrong result" home/bin/lungo-ab set "${briefly[@]}" --b-options -Dsalt=1
[[ $output == *"| salted | failed |"* ]] || fail "a wrong run was timed: $output"

expect 0 "| Steady time | \`escape\` |" home/bin/lungo-passes set "${briefly[@]}" --options -XX:SkipPasses=hoist \
    --pass escape --json runs.json
grep -qF '"-XX:SkipPasses=hoist,escape"' runs.json || fail "the pass was not skipped as well: $(< runs.json)"
expect 2 "--pass takes one of: phis, " home/bin/lungo-passes set --pass record

expect 2 "does not start" home/bin/lungo-ab set --b-options -XX:+NoSuchFlag
expect 2 "cannot write absent/plot.svg" home/bin/lungo-ab set --plot absent/plot.svg
expect 0 "usage: lungo-bisect" home/bin/lungo-bisect --help
[ -z "$(find home -name __pycache__)" ] || fail "running the scripts wrote to the home"
