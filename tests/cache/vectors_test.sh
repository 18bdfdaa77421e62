#!/bin/bash
# The Vector API becomes LLVM's vectors. Such code is kept, and serves only runs that have the same species.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

program=(--add-modules=jdk.incubator.vector -cp "$build/tests/vector" PreferredSpecies)

run 4 -XX:MaxVectorSize=16 -XX:CompileOnly=PreferredSpecies::dot -XX:PrintIR=PreferredSpecies::dot -XX:RecordCompiles=recorded "${program[@]}"
for text in "phi <4 x float>" "load <4 x float>" "@llvm.fma.v4f32" "@llvm.vector.reduce.fadd.v4f32"; do
    [[ $output == *"$text"* ]] || fail "there is no '$text' in: $output"
done
[[ $output != *exit_new* ]] || fail "the code allocates: $output"
for recording in recorded/*.compile; do
    expect 0 identical "$built_home/bin/lungo-opt" --check "$recording"
done

run 4 -XX:MaxVectorSize=16 "${program[@]}"
expect_compiled PreferredSpecies::dot
run 4 -XX:MaxVectorSize=16 "${program[@]}"
expect_cached PreferredSpecies::dot
run 2 -XX:MaxVectorSize=8 "${program[@]}"
expect_compiled PreferredSpecies::dot
