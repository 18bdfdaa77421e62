// Hot loops with long counters and long range checks stop where they should, also at the ends of the range.
import java.util.Objects;

public class LongCounters {
    static final long MAX = Long.MAX_VALUE, MIN = Long.MIN_VALUE;
    static long done;

    interface Loop { void run(long from, long to, long limit); }

    static void rise(long from, long to, long limit) { for (long i = from; i < to; i++) done += i | 1; }

    static void fall(long from, long to, long limit) { for (long i = to; i > from; i--) done += i | 1; }

    static void stride(long from, long to, long limit) {
        for (long i = from; i < to; i += 4) done += Objects.checkIndex(i, limit) | 1;
    }

    static void inclusive(long from, long to, long limit) {
        for (long i = from; i <= to; i++) done += Objects.checkIndex(8 * i + 3, limit);
    }

    static void downwards(long from, long to, long limit) {
        for (long i = to; i >= from; i -= 3) done += Objects.checkIndex(i - from, limit) | 1;
    }

    static void ofInts(long from, long to, long limit) {
        for (int i = (int) from, end = (int) to; i < end; i++) done += Objects.checkIndex((1L << 32) + i * 64, limit);
    }

    static long outcome(Loop loop, long[] with) {
        done = 0;
        try { loop.run(with[0], with[1], with[2]); } catch (IndexOutOfBoundsException e) { return ~done; }
        return done;
    }

    /** What is expected comes from the first runs, before there is any code that could hoist a check. */
    static void check(String name, Loop loop, long[]... cases) {
        long[] expected = new long[cases.length];
        for (int i = 0; i < cases.length; i++) expected[i] = outcome(loop, cases[i]);
        for (int i = 0; i < cases.length; i++) {
            for (int round = 0; round < 3000; round++) outcome(loop, new long[] {0, 40, MAX});
            Check.run(() -> Thread.sleep(Check.HOT_MS / 100));
            Check.eq(outcome(loop, cases[i]), expected[i], name + " " + java.util.Arrays.toString(cases[i]));
        }
    }

    static long[] of(long... values) { return values; }

    public static void main(String[] args) {
        long[][] ends = {of(MAX - 50, MAX, 0), of(MIN, MIN + 50, 0), of(MAX, MIN, 0), of(-20000, 20000, 0)};
        check("rise", LongCounters::rise, ends);
        check("fall", LongCounters::fall, ends);
        check("stride", LongCounters::stride, of(1, 100, 98), of(MAX, MIN, 0), of(MAX - 9, MAX, MAX), of(1, 100, 97),
              of(0, MAX, 50), of(MIN, MAX, 50), of(0, 9, -1));
        check("inclusive", LongCounters::inclusive, of(1L << 61, (1L << 61) + 9, 100), of(MAX - 2, MAX, 100),
              of(0, 1L << 61, 100), of(0, 12, 99));
        check("downwards", LongCounters::downwards, of(MIN + 3, MIN + 30, 28), of(MIN, MIN + 30, 31), of(MIN, MAX, MAX));
        check("ints", LongCounters::ofInts, of(-9, 9, MAX), of((1 << 25) - 5, (1 << 25) + 5, MAX), of(0, 9, 1L << 32));
        Check.passed();
    }
}
