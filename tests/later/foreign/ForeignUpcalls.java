// Upcalls nest, collect, come from threads that C made, pin a virtual thread, and go with their arena.
// options: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.*;

public class ForeignUpcalls {
    static final FunctionDescriptor APPLYING = Foreign.takes(JAVA_LONG, ADDRESS, JAVA_LONG);
    static final MethodHandle APPLY = Foreign.link("apply", APPLYING),
            APPLY_ELSEWHERE = Foreign.link("apply_twice_on_new_thread", APPLYING);
    static final MemorySegment NEST = Foreign.longFunction(ForeignUpcalls.class, "nest", Arena.global());
    static final List<Thread> callers = new ArrayList<>();
    static Runnable innermost = () -> {};

    static long nest(long depth) {
        if (depth == 0) {
            innermost.run();
            return 0;
        }
        long[] kept = {depth};
        Check.sink = kept;
        try {
            return (long) APPLY.invokeExact(NEST, depth - 1) + kept[0];
        } catch (Throwable t) {
            throw new AssertionError(t);
        }
    }

    static void checkNesting() throws Throwable {
        Check.hot(() -> Check.eq(nest(20), 20 + 210, "nested"));
        innermost = () -> {
            Check.churn(64);
            System.gc();
            Check.eq(StackWalker.getInstance().<Long>walk(s -> s.filter(f -> f.getMethodName().equals("nest")).count()),
                     (Long) 21L, "frames");
        };
        Check.eq(nest(20), 20 + 210, "nested, with collections");
    }

    static long note(long value) {
        callers.add(Thread.currentThread());
        return value * 3;
    }

    static void checkForeignThreads() throws Throwable {
        MemorySegment note = Foreign.longFunction(ForeignUpcalls.class, "note", Arena.global());
        for (long i = 0; i < 50; i++) {
            callers.clear();
            Check.eq((long) APPLY_ELSEWHERE.invokeExact(note, i), 9 * i, "the result");
            Thread caller = callers.get(0);
            Check.that(caller == callers.get(1) && caller != Thread.currentThread(), "one new thread");
            Check.that(caller.isDaemon() && !caller.isAlive(), "a daemon that has ended");
            if (i % 10 == 0) System.gc();
        }
    }

    static void checkVirtualThreads() {
        innermost = () -> {
            String withCarrier = Thread.currentThread().toString();
            for (int i = 0; i < 5; i++) Check.run(() -> Thread.sleep(1));
            Check.that(Thread.currentThread().isVirtual(), "the thread");
            Check.eq(Thread.currentThread().toString(), withCarrier, "the carrier");
        };
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++)
            threads.add(Thread.startVirtualThread(() -> Check.run(() -> {
                Check.eq(nest(3), 3 + 6, "on a virtual thread");
                Thread.sleep(1);
            })));
        Check.join(threads);
    }

    static long addLength(long[] array, long value) { return value + array.length; }

    static void checkFreeing() {
        List<WeakReference<long[]>> targets = new ArrayList<>();
        Check.apart(() -> {
            for (int i = 0; i < 100; i++) {
                long[] bound = new long[i];
                targets.add(new WeakReference<>(bound));
                MemorySegment stub;
                try (Arena arena = Arena.ofConfined()) {
                    MethodHandle target =
                            MethodHandles.insertArguments(Foreign.method(ForeignUpcalls.class, "addLength"), 0, bound);
                    stub = Foreign.LINKER.upcallStub(target, Foreign.takes(JAVA_LONG, JAVA_LONG), arena);
                    if (i % 25 == 0) System.gc();
                    Check.eq((long) APPLY.invokeExact(stub, 5L), i + 6, "a fresh stub");
                }
                Check.thrown(IllegalStateException.class, () -> APPLY.invoke(stub, 5L));
            }
        });
        Check.collectUntil(() -> targets.stream().filter(target -> target.get() != null).count() < 5, "targets go");
    }

    public static void main(String[] args) throws Throwable {
        checkNesting();
        checkForeignThreads();
        checkVirtualThreads();
        checkFreeing();
        Check.passed();
    }
}
