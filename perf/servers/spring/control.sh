#!/bin/bash
# A Spring Boot fat jar with the web, JPA and actuator starters, H2 and TLS. scripts/server sets the variables.
# shellcheck disable=SC2154

fetch() {
    "$root/scripts/install-packages" maven wrk curl openssl
    cp --recursive --update "$here/pom.xml" "$here/src" .
    [[ -f target/shop.jar && -z $(find pom.xml src -newer target/shop.jar) ]] ||
        JAVA_HOME=$stock mvn --batch-mode --quiet -Dmaven.test.skip package >&2
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=shop \
        -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem 2> /dev/null
}

start() {
    cp "$downloads"/*.pem .
    in_background shop "$JAVA_HOME/bin/java" -server -Xmx1g -jar "$downloads/target/shop.jar" --server.port="$port"
    await curl --fail --cacert certificate.pem "https://127.0.0.1:$port/products/1"
}

load() {
    local i
    for i in {1..10}; do
        printf '%s\n' "/products/$((i * 97))" "/products/$i" "/categories/$((i * 7))" "/categories/$i/trial"
    done > paths
    echo /actuator/health >> paths
    "$here/../http_load.py" "https://127.0.0.1:$port" paths --certificate certificate.pem
}
