#!/bin/bash
# Code for other processor features is not used, nor any code when the user wants to see real compiles.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

run_sum compiled
run_sum compiled -XX:LLVMFeatures=-avx2
run_sum cached -XX:LLVMFeatures=-avx2
run_sum compiled -XX:LLVMCPU=x86-64
run_sum cached -XX:+CITime -XX:+VerifyIR -XX:ReservedCodeCacheSize=64m -Xmx64m
for option in -XX:CodeCacheDir=none -XX:CompileOnly=Sum -XX:CompileLog=log -XX:SkipPasses=hoist; do
    run_sum compiled "$option"
done
