// A critical function reads and writes arrays that are new, while another thread causes collections.
// since: 25
// options: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;

public class ForeignHeap {
    static final Linker.Option HEAP = Linker.Option.critical(true);
    static final FunctionDescriptor SUMMING = Foreign.takes(JAVA_LONG, ADDRESS, JAVA_INT);
    static final MethodHandle SUM = Foreign.link("sum_and_negate", SUMMING, HEAP),
            SUM_CAPTURING = Foreign.link("sum_and_negate", SUMMING, HEAP, Foreign.ERRNO),
            FAIL = Foreign.link("fail_with", Foreign.takes(JAVA_INT, JAVA_INT), HEAP, Foreign.ERRNO);
    static final MemorySegment NATIVE = Arena.global().allocate(JAVA_INT);

    static void round(int n) throws Throwable {
        int[] values = {7, n, 2, 3}, state = {0};
        MemorySegment tail = MemorySegment.ofArray(values).asSlice(4);
        Check.eq((long) SUM.invokeExact(tail, 3), n + 5, "the sum");
        Check.that(values[0] == 7 && values[1] == -n && values[3] == -3, "what C wrote");
        Check.eq((long) SUM_CAPTURING.invokeExact(MemorySegment.ofArray(state), tail, 2), -n - 2, "with errno");
        Check.eq((long) SUM_CAPTURING.invokeExact(NATIVE, MemorySegment.ofArray(new int[] {n, n}), 2), 2L * n,
                 "an array that only C uses");
        Check.eq((int) FAIL.invokeExact(MemorySegment.ofArray(state), n), -1, "the result");
        Check.eq(state[0], n, "errno in an array");
        NATIVE.set(JAVA_INT, 0, n);
        Check.eq((long) SUM.invokeExact(NATIVE, 1), n, "native memory through the same handle");
    }

    public static void main(String[] args) {
        Check.start(() -> { while (true) Check.churn(1); });
        Check.hot(() -> { for (int n = 0; n < 1000; n++) round(n); });
        Check.passed();
    }
}
