#!/bin/bash
# Every loop of a long method that runs once gets compiled code, however many came before it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

phases=40
{
    echo 'class Phases { public static void main(String[] args) { long sum = 0;'
    for ((phase = 0; phase < phases; phase++)); do
        echo "for (int i = 0; i < 100_000; i++) sum += i ^ $phase; System.out.println(sum);"
    done
    echo '} }'
} > Phases.java
"$stock_jdk/bin/javac" Phases.java
expect 0 "Phases::main" "$build/jdk17/bin/java" -Xbatch -XX:+PrintCompilation -XX:CompileOnly=Phases:: Phases
loops=$(grep -o 'Phases::main @ [0-9]*' <<< "$output" | sort -u | wc -l)
((loops == phases)) || fail "$loops of $phases loops were compiled: $output"
