#!/bin/bash
# -XX:Passes and -XX:SkipPasses choose what runs, and refuse what would give wrong code.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

java=("$build/jdk17/bin/java" -cp "$build/tests/java" -Xbatch -XX:+VerifyIR)

# runs_passes PASSES OPTION...
runs_passes() {
    expect 0 "ALL CHECKS PASSED" "${java[@]}" -XX:-TieredCompilation -XX:{CompileOnly,PrintIR}=HotInTurn::stepOne \
        "${@:2}" HotInTurn
    local steps
    steps=$(sed -n 's/^; HotInTurn::stepOne after //p' <<< "$output" | sed '/^record$/q' | paste -sd,)
    [ "$steps" = "build,$1" ] || fail "with ${*:2}, wanted the passes $1, got $steps"
}

runs_passes record -XX:Passes=
runs_passes simplify,hoist,simplify,record -XX:Passes=simplify,hoist,dead,simplify -XX:SkipPasses=dead
runs_passes phis,polls,simplify,counters,empty_loops,predicate,strips,dead,barriers,record -XX:SkipPasses=hoist,escape

# What is printed can be given back.
expect 0 "quick: phis,polls,dead,barriers" "${java[@]}" -XX:+PrintPasses -version
usual=$(sed -n 's/^peak: //p' <<< "$output")
runs_passes "$usual,record" "-XX:Passes=$usual"

refuses() {
    expect 1 "$1" "${java[@]}" "$2" -version
}

refuses "-XX:Passes: there is no pass named 'gvn'. The passes are phis,polls," -XX:Passes=phis,gvn
refuses "-XX:SkipPasses: there is no pass named 'hois'" -XX:SkipPasses=hois
refuses "cannot name 'record'" -XX:SkipPasses=record
refuses "cannot name 'slots'" -XX:Passes=slots
refuses "'hoist' cannot follow 'predicate' and then 'simplify'" -XX:Passes=predicate,simplify,hoist
for order in {hoist,dead,simplify,escape},escape strips,{polls,hoist,predicate,counters,empty_loops} barriers,{hoist,simplify,strips}; do
    refuses "'${order#*,}' cannot follow '${order%,*}'" "-XX:Passes=${order/,/,phis,}"
done
