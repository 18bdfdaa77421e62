#!/bin/bash
# The method filter's syntax, through -XX:CompileOnly.
# shellcheck source=tests/inspect/common.sh
source "$(dirname "$0")/common.sh"

# compiles FILTER METHODS: just those are compiled. Each is given by the first letters of its name.
compiles() {
    run_inspected -XX:TieredStopAtLevel=1 -XX:CompileThreshold=20 -XX:+PrintCompilation "-XX:CompileOnly=$1"
    local compiled
    compiled=$(LC_ALL=C sed -n 's/.*::\([a-zA-Z]*\).*/-\1/p' <<< "$output" | LC_ALL=C sort -u | tr -d '\n')
    [[ $compiled == "$2" ]] || fail "$1 compiled '$compiled', not '$2'"
}

compiles 'Inspected::su,,Inspected*::side?O' -sidesOf-sum
compiles '=Inspected::sum,=Inspected::sides,=operands' -sum
compiles '!Of,Inspected::s[iu],Inspected::operands,!=Inspected::operands,!=sum' -sum
compiles '!java.,!jdk.,!sun.,!Inspected*::[!s],!::s[ie]' -sum
compiles '\,\*xxx' -
