// Variadic functions, errno and critical functions, through handles that are constants of hot code.
// options: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;

public class ForeignOptions {
    static final Linker.Option VARIADIC = Linker.Option.firstVariadicArg(1);
    static final FunctionDescriptor FEW = Foreign.takes(JAVA_DOUBLE, ADDRESS, JAVA_INT, JAVA_DOUBLE, JAVA_LONG);
    static final FunctionDescriptor MANY = FEW.appendArgumentLayouts(JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_INT,
            JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_INT);
    static final FunctionDescriptor SEVEN = Foreign.takes(JAVA_BOOLEAN, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT,
            JAVA_INT, JAVA_INT);
    static final MethodHandle WEIGH_FEW = Foreign.link("weigh", FEW, VARIADIC),
            WEIGH_MANY = Foreign.link("weigh", MANY, VARIADIC),
            WEIGH_CRITICAL = Foreign.link("weigh", FEW, VARIADIC, Foreign.critical(false)),
            ALIGNED_ODD = Foreign.link("is_stack_aligned", SEVEN, VARIADIC),
            ALIGNED_EVEN = Foreign.link("is_stack_aligned", SEVEN.appendArgumentLayouts(JAVA_INT), VARIADIC),
            FAIL = Foreign.link("fail_with", Foreign.takes(JAVA_INT, JAVA_INT), Foreign.ERRNO);

    static final MemorySegment FEW_KINDS = Foreign.text(Arena.global(), "idl"),
            MANY_KINDS = Foreign.text(Arena.global(), "idliiliddddddddi"),
            STATE = Arena.global().allocate(Linker.Option.captureStateLayout());

    static void round(int n) throws Throwable {
        double few = -n + 2 * 0.5 + 3.0 * (1L << 40);
        Check.same((double) WEIGH_FEW.invokeExact(FEW_KINDS, -n, 0.5, 1L << 40), few, "few");
        Check.same((double) WEIGH_CRITICAL.invokeExact(FEW_KINDS, -n, 0.5, 1L << 40), few, "critical");
        Check.same((double) WEIGH_MANY.invokeExact(MANY_KINDS, -n, 0.5, 1L << 40, 1, 1, 1L, -1, 1.0, 1.0, 1.0, 1.0, 1.0,
                                                   1.0, 1.0, 0.25, n),
                   few + 4 + 5 + 6 - 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 * 0.25 + 16.0 * n, "many");
        Check.that((boolean) ALIGNED_ODD.invokeExact(n, n, n, n, n, n, n), "aligned with one word");
        Check.that((boolean) ALIGNED_EVEN.invokeExact(n, n, n, n, n, n, n, n), "aligned with two");
        Check.eq((int) FAIL.invokeExact(STATE, n), -1, "the result");
        Check.eq(STATE.get(JAVA_INT, 0), n, "errno");
    }

    public static void main(String[] args) {
        long end = Check.deadline();
        Check.start(() -> { while (Check.before(end)) { System.gc(); Thread.sleep(50); } });
        Check.hot(() -> { for (int n = 0; n < 1000; n++) round(n); });
        Check.passed();
    }
}
