#!/bin/bash
# The stock jcmd and jmap get histograms and heap dumps from a running Lungo, and direct its log.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

"$stock_jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -d . "$checkout/tests/dumps/Waiter.java"
coproc waiter { exec "$built_home/bin/java" -client Waiter; }
pid=$!
read -r -u "${waiter[0]}"
ask() { "$stock_jdk/bin/jcmd" "$pid" "$@"; }

# shellcheck disable=SC2016 # The dollar signs are part of the classes' names.
kept='1000          16000  Waiter$Kept' dropped='500           8000  Waiter$Dropped'
expect 0 "$dropped" ask GC.class_histogram -all
expect 0 "" ask VM.log output=gc.log what=gc decorators=tags
expect 0 "$kept" "$stock_jdk/bin/jmap" -histo:live "$pid"
[[ $output != *"$dropped"* ]] || fail "the histogram of live objects has dead ones"
expect 0 "#2: file=gc.log all=off,gc=info tags" ask VM.log rotate list
expect 0 "[gc] GC(1) Pause Full (Heap Inspection Initiated GC)" cat gc.log.0
expect 1 "Invalid tag 'gcc'" ask VM.log what=gcc

expect 0 "Heap dump file created" "$stock_jdk/bin/jmap" "-dump:live,gz=1,file=a b.gz" "$pid"
gzip --decompress "a b.gz"
expect 0 "JAVA PROFILE 1.0.2" head --bytes 18 "a b"
echo precious > old
chmod 644 old
expect 1 "Unable to create old: File exists" ask GC.heap_dump old
expect 0 precious cat old
expect 0 "Heap dump file created" ask GC.heap_dump -overwrite old
expect 0 600 stat --format %a old
expect 1 "Compression level out of range" ask GC.heap_dump -gz=10 new

echo >&"${waiter[1]}"
wait "$pid"
