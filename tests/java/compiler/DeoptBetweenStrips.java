// A frame that deoptimizes at the poll between two strips neither repeats a pass nor skips one.
// options: -Xbatch -XX:CompileThreshold=200
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

public class DeoptBetweenStrips {
    static final int PASSES = 10_000_000, ROUNDS = 3;

    /** A new target invalidates the loops' code, whose frames can notice that only at a poll. */
    static final MutableCallSite SITE = new MutableCallSite(one());
    static final MethodHandle ONE = SITE.dynamicInvoker();

    /** The guard that replaces its range check is what shows that a counter cannot wrap. */
    static final byte[] ZEROS = new byte[PASSES];

    static volatile boolean isRunning;
    long count;

    static MethodHandle one() {
        return MethodHandles.constant(int.class, 1);
    }

    /** In each loop a pass depends on the one before, so the sum tells their number and their order. */
    long testLast(int passes) throws Throwable {
        long sum = 0;
        int i = 0, one = (int) ONE.invokeExact();
        do sum = sum * 31 + i + ZEROS[i] + (count += one);
        while (++i < passes);
        return sum;
    }

    long stepFirst(int passes) throws Throwable {
        long sum = 0;
        int one = (int) ONE.invokeExact();
        for (int i = -1; ++i != passes; ) sum = sum * 31 + i + (count += one);
        return sum;
    }

    long testInTheMiddle(int passes) throws Throwable {
        long sum = 0;
        int one = (int) ONE.invokeExact();
        for (int i = 0; count != -1 && i < passes; i++) sum = sum * 31 + i + (count += one);
        return sum;
    }

    long aroundShortLoop(int passes) throws Throwable {
        long sum = 0;
        int one = (int) ONE.invokeExact();
        for (int i = 0; i < passes / 4; i++) for (int j = 0; j < 4; j++) sum = sum * 31 + 4 * i + j + (count += one);
        return sum;
    }

    interface Loop { long run(DeoptBetweenStrips holder, int passes) throws Throwable; }

    static void expect(String what, Loop loop, long wanted) throws Throwable {
        for (int i = 0; i < 600; i++) loop.run(new DeoptBetweenStrips(), 8);
        var holder = new DeoptBetweenStrips();
        var invalidator = new Thread(() -> {
            while (isRunning && holder.count == 0) Thread.yield();
            SITE.setTarget(one());
        });
        isRunning = true;
        invalidator.start();
        long sum = loop.run(holder, PASSES);
        isRunning = false;
        invalidator.join();
        Check.eq(sum, wanted, what);
        Check.eq(holder.count, (long) PASSES, what + ": the field");
    }

    public static void main(String[] args) throws Throwable {
        long wanted = 0;
        for (int i = 0; i < PASSES; i++) wanted = wanted * 31 + 2L * i + 1;
        for (int round = 0; round < ROUNDS; round++) {
            expect("test last", DeoptBetweenStrips::testLast, wanted);
            expect("step first", DeoptBetweenStrips::stepFirst, wanted);
            expect("test in the middle", DeoptBetweenStrips::testInTheMiddle, wanted);
            expect("around a short loop", DeoptBetweenStrips::aroundShortLoop, wanted);
        }
        Check.passed();
    }
}
