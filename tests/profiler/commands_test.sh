#!/bin/bash
# jcmd starts, dumps and stops the profiler, and gets perf's map and VM.info.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/../tools/common.sh"

ask() { stock jcmd "$pid" "$@"; }

start_idler -Xcomp -XX:CompileOnly=Idler::main
printf '%s\n' Profiler.status "Profiler.start interval=1" GC.run{,,,,,,,,,,,,,,,} "Profiler.dump 'a profile'" Profiler.stop \
    "Profiler.dump page.html" Profiler.start Compiler.perfmap VM.info > commands
expect 0 "" ask -f commands
map=$(cat "/tmp/perf-$pid.map")
rm "/tmp/perf-$pid.map"
[[ $map =~ ^[0-9a-f]+\ [0-9a-f]+\ Idler::main\ \[quick\]$ ]] || fail "perf's map is: $map"
for text in "has not been started" "samples of 1 ms" "Wrote $PWD/a profile" "has stopped" "samples of 10 ms" "K at most"; do
    [[ $output == *"$text"* ]] || fail "there is no '$text' in: $output"
done
expect 0 "Lungo Pause;" cat "a profile"
expect 0 ";Lungo Pause"$'\n' cat page.html
expect 1 "already running" ask Profiler.start
expect 1 'Cannot write the profile "no/folder"' ask Profiler.dump no/folder
stop_idler

for flag in DumpPerfMapAtExit WritePerfMap; do
    start_vm "ALL CHECKS PASSED" -Xbatch -XX:CompileOnly=HotInTurn::stepOne -XX:+$flag -cp "$build/tests/java" HotInTurn
    map=/tmp/perf-$pid.map
    await_exit 0
    mv "$map" map
    expect 0 " HotInTurn::stepOne" tail -n 1 map
done
