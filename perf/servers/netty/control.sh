#!/bin/bash
# An HTTP server on Netty's native transport. scripts/server sets the variables.
# shellcheck disable=SC2154

fetch() {
    "$root/scripts/install-packages" wrk curl
    "$root/scripts/fetch-jars" jars io.netty:netty-codec-http:4.1.142.Final \
        io.netty:netty-transport-native-epoll:4.1.142.Final:linux-x86_64
    "$stock/bin/javac" -encoding UTF-8 -cp 'jars/*' -d . "$here/Pages.java"
}

start() {
    in_background pages "$JAVA_HOME/bin/java" -server -Xmx1g -cp "$downloads:$downloads/jars/*" Pages "$port"
    await curl --fail "http://127.0.0.1:$port/first?lines=1"
}

load() {
    printf '/page?lines=%s\n' 1 2 5 10 20 100 > paths
    "$here/../http_load.py" "http://127.0.0.1:$port" paths
}
