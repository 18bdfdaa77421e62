#!/bin/bash
# A Kafka broker that is its own controller, with the JVM options of Kafka's start script. The producer and the consumer
# run on the same kind of JVM. scripts/server sets the variables.
# shellcheck disable=SC2154

fetch() {
    "$root/scripts/fetch-jars" jars org.apache.kafka:kafka_2.13:4.1.2 org.slf4j:slf4j-simple:1.7.36
    "$stock/bin/javac" -proc:none -cp 'jars/*' -d . "$here/Traffic.java"
}

start() {
    cat > server.properties << END
process.roles=broker,controller
node.id=1
listeners=PLAINTEXT://127.0.0.1:$port,CONTROLLER://127.0.0.1:$((port + 1))
controller.listener.names=CONTROLLER
controller.quorum.voters=1@127.0.0.1:$((port + 1))
log.dirs=$PWD/data
log.retention.bytes=268435456
log.segment.bytes=67108864
num.partitions=4
offsets.topic.num.partitions=2
offsets.topic.replication.factor=1
group.initial.rebalance.delay.ms=0
END
    local java=("$JAVA_HOME/bin/java" -cp "$downloads/jars/*")
    "${java[@]}" kafka.tools.StorageTool format --cluster-id bHVuZ28ta2Fma2EtdGVzdA --config server.properties > format.log 2>&1
    in_background broker "${java[@]}" -Xmx1G -Xms1G -server -XX:+UseG1GC -XX:MaxGCPauseMillis=20 \
        -XX:InitiatingHeapOccupancyPercent=35 -XX:+ExplicitGCInvokesConcurrent -XX:MaxInlineLevel=15 \
        -Djava.awt.headless=true '-Xlog:gc*:file=gc.log:time,tags:filecount=10,filesize=100M' kafka.Kafka server.properties
    await grep "Kafka Server started" broker.log
}

load() {
    "$JAVA_HOME/bin/java" -Xmx512M -cp "$downloads:$downloads/jars/*" Traffic "127.0.0.1:$port" 2> traffic.log
}
