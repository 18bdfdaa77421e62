#!/bin/bash
# LLVM's pipeline and target can be replaced, and a value that will not do stops the start.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

java=("$build/jdk17/bin/java" -Xbatch -XX:-TieredCompilation -XX:{CompileOnly,PrintIR}"=Bits::count")
cat > Bits.java <<'JAVA'
public class Bits {
    static int count(int value) {
        return Integer.bitCount(value * 8);
    }

    public static void main(String[] args) {
        int total = 0;
        for (int i = 0; i < 1 << 15; i++) total += count(i);
        System.out.println(total == 15 << 14 ? "right" : "wrong");
    }
}
JAVA
"$stock_jdk/bin/javac" Bits.java

# code_has TEXT OTHER_TEXT OPTION...: LLVM's IR or the assembly has the one and not the other.
code_has() {
    expect 0 right "${java[@]}" "${@:3}" Bits
    [[ $output == *"$1"* && $output != *"$2"* ]] || fail "with ${*:3}, wanted '$1' and no '$2' in: $output"
}

code_has "mul i32" "shl i32" -XX:LLVMPasses=
code_has "shl i32" "mul i32" '-XX:LLVMPasses=default<O2>'
code_has popcntl imull -XX:LLVMCPU=x86-64 -XX:LLVMFeatures=+popcnt
code_has imull popcntl -XX:LLVMCPU=x86-64
code_has imull popcntl -XX:LLVMFeatures=-popcnt

refuses() {
    expect 1 "$1" "${java[@]}" "$2" -version
}

refuses "-XX:LLVMPasses: unknown pass name 'nothing'" -XX:LLVMPasses=nothing
refuses "-XX:LLVMPasses: invalid pipeline" '-XX:LLVMPasses=loop(licm'
refuses "requires MemorySSA" '-XX:LLVMPasses=loop(licm)'
refuses "must not add, hide or remove a function" -XX:LLVMPasses=internalize
refuses "'nothing' is not a recognized processor" -XX:LLVMCPU=nothing
refuses "64-bit" -XX:LLVMCPU=i386
refuses "'+nothing' is not a recognized feature" -XX:LLVMFeatures=+nothing
refuses "'avx2' needs + or - in front" -XX:LLVMFeatures=avx2
refuses "needs 64-bit mode, SSE2" -XX:LLVMFeatures=-sse2
refuses "plain indirect calls" -XX:LLVMFeatures=+retpoline
# No processor has both.
expect 1 "this processor lacks" "${java[@]}" -XX:LLVMFeatures=+xop,+avx512f -version
