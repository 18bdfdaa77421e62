#!/bin/bash
# What a crash report holds, for each way of crashing.
# shellcheck source=tests/crash/common.sh
source "$(dirname "$0")/common.sh"

crashes SEGV -Xmx64m "${compiled[@]}" Faults store
[[ $output == *"libfaults.so+"*"store_nowhere+"* ]] || fail "the summary lacks the frame: $output"
expect 0 600 stat --format %a report
has report '^#  SIGSEGV \(0xb\) at pc=0x' 'si_addr: 0x0+$' 'RIP=0x' '^=>.* "two\\u000alines", in native code' \
    '^C  \[libfaults.so\+0x.*  Java_Faults_crash\+' '^V  \[libjvm.so\+0x.*  short_call_stub\+' '^J  \[0x.*  Faults::outer\+' \
    '^V .* call_compiled\+' '^j  Faults.crash \(native\)$' '^J  Faults.inner \(peak, inlined, line [0-9]+\)$' \
    '^J  Faults.outer \(peak, line [0-9]+\)$' '^j  Faults.main \(interpreted, line [0-9]+\)$' '"Reference Handler" daemon' \
    '65536K at most' ' -Xmx64m .*Faults store$' 'XX:MaxHeapSize=67108864' 'r-xp .*/libjvm.so$'
! grep "cut short" report || fail "a section is incomplete"

crashes SEGV "${compiled[@]}" -XX:+DebugNonSafepoints Faults unsafe
has report '^# J  \[0x.*  Faults::storeThrough\+' '^J  Faults.store \(peak, inlined\)$' '^J  Faults.storeThrough \(peak\)$' \
    '^j  Faults.main '
crashes SEGV -client Faults unsafe
has report '^# V  \[libjvm.so' '^j  jdk.internal.misc.Unsafe.putInt \(native\)$' '^j  Faults.store \(interpreted'

for way in BUS:mapping ILL:instruction FPE:division ABRT:abort SEGV:call; do
    crashes "${way%:*}" -client Faults "${way#*:}"
    has report "^#  SIG${way%:*} " '^j  Faults.crash \(native\)$' '^V .* call_method\+'
done

crashes ABRT -Xmx16m -XX:+CrashOnOutOfMemoryError -cp "$build/tests/launcher/classes" Hoard
has report '^#  Internal Error: OutOfMemory encountered' '^V .* fatal\+' '^j  Hoard.main '

crashes SEGV "${compiled[@]}" -XX:InjectLLVMError=vm:Faults::outer Faults harmless
has report '^System thread .* "Lungo Peak"' '^  0x[0-9a-f]+ peak Faults::outer$' '^C  \[liblungo-llvm.so'
