#!/bin/bash
# lungo-bisect blames nothing when the compiler is not at fault, or the fault does not repeat.
# shellcheck source=tests/bisect/common.sh
source "$(dirname "$0")/common.sh"

"${java[@]}" -Xint Mixer | sed 's/$/\r/' > expected
expect_findings 1 "" --expect-output expected -- "${java[@]}" Mixer
expect_also "the result was right in every run"

expect_findings 1 "" --expect-text absent -- "${java[@]}" Mixer
expect_also "not in the compiler: with no method compiled, the output lacks 'absent'"

cat > counted <<'END'
#!/bin/sh
# counted NUMBER COMMAND...: the run with that number prints a line too many.
echo >> runs
[ "$(wc -l < runs)" != "$1" ] || echo extra
shift
exec "$@"
END
expect_findings 1 "" -- sh counted 2 "${java[@]}" Mixer
expect_also "The result varies even with no method compiled"
rm runs
expect_findings 1 "" -- sh counted 4 "${java[@]}" Mixer
expect_also "does not repeat well enough"

expect_findings 1 "" --timeout 0.5 -- sh -c '"$@"; sleep 60' sh "${java[@]}" Mixer
expect_also "it does not end within 0.5 s"
expect_findings 2 "" -- "${java[@]}" -client Mixer
expect_also "did not start Lungo's -server VM"
