#!/bin/bash
# The heap's default sizes, as shares of the memory, and the switch for containers.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

java() { "$built_home/bin/java" -client "$@" -version; }
limit() { expect 0 "Heap Max Capacity: $1M" java -Xlog:gc+init "${@:2}"; }

limit 512 -XX:MaxRAM=2g
limit 1536 -XX:MaxRAM=2g -XX:MaxRAMPercentage=75
limit 1024 -XX:MaxRAM=2g -XX:MaxRAMFraction=2
limit 125 -XX:MaxRAM=400m
limit 50 -XX:MaxRAM=100m
limit 80 -XX:MaxRAM=100m -XX:MinRAMPercentage=80
limit 64 -XX:MaxRAM=2g -XX:MaxRAMPercentage=75 -Xmx64m
expect 0 "Heap Initial Capacity: 256M" java -Xlog:gc+init -XX:MaxRAM=2g -XX:InitialRAMPercentage=12.5
expect 0 "Heap Initial Capacity: 512M" java -Xlog:gc+init -XX:MaxRAM=2g -XX:InitialRAMPercentage=90
expect 1 "MinRAMPercentage=101" java -XX:MinRAMPercentage=101
expect 1 "MaxRAMFraction=0" java -XX:MaxRAMFraction=0
expect 0 ", 7 available" java -Xlog:gc+init -XX:ActiveProcessorCount=7
expect 0 "No metrics available" java -XX:-UseContainerSupport -XshowSettings:system
