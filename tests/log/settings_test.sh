#!/bin/bash
# What -Xlog and the older options select, where it goes, and what is refused.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

java() { "$built_home/bin/java" -client -Xmx16m -cp "$build/tests/launcher/classes" "$@" Hoard; }
has() { grep -qE -- "$1" "$2" || fail "no '$1' in $2: $(cat "$2")"; }
lacks() { ! grep -E -- "$1" "$2" || fail "'$1' is in $2"; }
date='\[[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:]{8}\.[0-9]{3}[-+][0-9]{4}\]'

java -verbose:gc > out
has '^\[[0-9.]+s\]\[info\]\[gc\] GC\(0\) Pause Young \(Allocation Failure\) [0-9]+M->[0-9]+M\([0-9]+M\) [0-9.]+ms$' out
java '-Xlog:gc*,gc+heap=off:stderr:none' 2> out > /dev/null
has '^GC\(0\) User=' out
lacks 'Young:' out
java -verbose:class -Xlog:disable -Xlog:async -verbose:module -verbose:jni -Xlog:exceptions,os+container=trace > out
lacks 'source:' out
has 'java.base location: jrt:/java.base' out
has 'Dynamic-linking native method java.io.FileOutputStream.writeBytes' out
has "Exception <a 'java/lang/OutOfMemoryError'> made in Hoard.main" out
has 'Memory Limit is' out
expect 0 caught java -Xloggc:old:style.log -XX:+PrintGCDetails
[[ $output != *Pause* ]] || fail "the log went to standard output too"
has '\[gc,start *\] GC\(0\) Pause Young' old:style.log

# The lines of Kafka, Cassandra and Elasticsearch.
expect 0 caught java '-Xlog:gc*:file=kafka.log:time,tags:filecount=10,filesize=100M' \
    '-Xlog:gc=info,heap*=trace,age*=debug,safepoint=info,promotion*=trace:file=cassandra.log:time,uptime,pid,tid,level:filecount=10,filesize=10485760' \
    '-Xlog:gc*,gc+age=trace,safepoint:file=es.log:utctime,pid,tags:filecount=32,filesize=64m' \
    '-Xlog:gc:file="a: %p %t.log"'
has "^$date\[gc,init\] Heap Max Capacity: 16M" kafka.log
has "^$date\[[0-9.]+s\]\[[0-9]+\]\[[0-9]+\]\[info\] GC\(0\) Old: " cassandra.log
has "^$date\[[0-9]+\]\[safepoint *\] Safepoint \"collect_and_allocate\", .* Total: [0-9]+ ns" es.log
has Pause a:\ [0-9]*\ 2???-??-??_??-??-??.log

# A ring of files loses only the oldest lines, and a new run keeps the last one's file.
java -Xlog:class+load:ring:none:filecount=11,filesize=1k -Xlog:class+load:whole:none > /dev/null
files=(ring*)
[[ ${files[*]} == "ring $(echo ring.{00..10})" ]] || fail "the ring is ${files[*]}"
cmp <(sort ring*) <(tail --lines "$(cat ring* | wc --lines)" whole | sort)
cp whole before
ln --symbolic before link
java -Xlog:gc:whole -Xlog:gc:link::filesize=1 > /dev/null
has '^java.lang.Object source: ' whole.0
[[ -L link && ! -e link.0 ]] || fail "a link was rotated"
has '^java.lang.Object source: ' before
has Pause before

expect 0 "gc,heap" java -Xlog:help
expect 1 "Invalid tag 'gcc' in log selection" java -Xlog:gcc
expect 1 "Invalid tag '' in log selection" java -Xlog:disable -Xlog:gc,
expect 1 "Invalid level 'loud'" java -Xlog:gc=loud
expect 1 "duplicates of tag gc" java -Xlog:gc+gc
expect 1 "Too many tags" java -Xlog:gc+heap+os+cpu+age+class
expect 1 "Invalid decorator 'colour'" java -Xlog:gc::colour
expect 1 "filecount must be in range" java -Xlog:gc:x::filecount=1001
expect 1 "Invalid option 'size'" java -Xlog:gc:x::size=1
expect 1 "Missing terminating quote" java '-Xlog:gc:"x'
expect 1 "partially quoted" java '-Xlog:gc:"x"y'
expect 1 "Invalid output index" java '-Xlog:gc:#2'
expect 1 "Error opening log file 'missing/x': No such file" java -Xlog:gc:missing/x
[ ! -e x ] || fail "a refused option made its file"
