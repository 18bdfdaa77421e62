import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/** Times a short piece of work, and checks each of its results. */
final class Timing {
    static final long WARM_UP_NS = Long.getLong("warm-up.ms", 700) * 1_000_000, ROUND_NS = 10_000_000;
    static final int ROUNDS = 15, STEPS_PER_CALL = 1000;

    /** Whether the runner's --only leaves this case in. */
    static boolean isWanted(String name) { return name.contains(System.getProperty("cases", "")); }

    static MethodHandle newRepeater(Work work, long expected) throws ReflectiveOperationException {
        MethodHandles.Lookup copy = MethodHandles.lookup().defineHiddenClass(ClassFiles.of(Repeater.class), true);
        MethodType type = MethodType.methodType(void.class, Work.class, long.class, int.class);
        return MethodHandles.insertArguments(copy.findStatic(copy.lookupClass(), "repeat", type), 0, work, expected);
    }

    static double round(MethodHandle repeater, int count) throws Throwable {
        long start = System.nanoTime();
        for (int left = count; left > 0; left -= STEPS_PER_CALL) repeater.invokeExact(Math.min(left, STEPS_PER_CALL));
        return (double) (System.nanoTime() - start) / count;
    }

    /** The median of the rounds after the warm-up, in nanoseconds. Long work gets fewer rounds. */
    static double time(Work work, long expected) throws Throwable {
        MethodHandle repeater = newRepeater(work, expected);
        double step = ROUND_NS;
        for (long end = System.nanoTime() + WARM_UP_NS; System.nanoTime() < end;)
            step = round(repeater, 1 + (int) (ROUND_NS / step));
        double[] times = new double[step > 3 * ROUND_NS ? 3 : ROUNDS];
        for (int i = 0; i < times.length; i++) times[i] = round(repeater, 1 + (int) (ROUND_NS / step));
        Arrays.sort(times);
        return times[times.length / 2];
    }

    static void measure(String name, long expected, Work work) { measureEach(name, 1, expected, work); }

    /** For work that does the thing `count` times. */
    static void measureEach(String name, int count, long expected, Work work) {
        if (!isWanted(name)) return;
        try {
            System.out.println(name + ", ns: " + time(work, expected) / count);
        } catch (Throwable failure) {
            throw new AssertionError(name, failure);
        }
    }
}
