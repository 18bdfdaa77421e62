import java.util.Arrays;
import java.util.function.LongSupplier;

/** Times a short piece of work, and checks each of its results. */
final class Timing {
    static final long WARM_UP_NS = 700_000_000, ROUND_NS = 10_000_000;

    static double round(LongSupplier work, long expected, int count) {
        long start = System.nanoTime();
        for (int i = 0; i < count; i++)
            if (work.getAsLong() != expected) throw new AssertionError(work.getAsLong() + " is not " + expected);
        return (double) (System.nanoTime() - start) / count;
    }

    /** Prints the median of the rounds after the warm-up. */
    static void measure(String name, long expected, LongSupplier work) {
        int count = 1;
        for (long end = System.nanoTime() + WARM_UP_NS; System.nanoTime() < end;)
            count = 1 + (int) (ROUND_NS / round(work, expected, count));
        double[] times = new double[15];
        for (int i = 0; i < times.length; i++) times[i] = round(work, expected, count);
        Arrays.sort(times);
        System.out.println(name + ", ns: " + times[times.length / 2]);
    }
}
