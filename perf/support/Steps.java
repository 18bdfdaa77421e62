import java.util.Arrays;

/** Times one step of a loop. A figure is the median of the rounds after the warm-up. */
final class Steps {
    interface Loop { long run(int count) throws Throwable; }

    static final int COUNT = 4096, LOOPS_PER_ROUND = 100;
    static volatile long sink;

    static double round(Loop loop) throws Throwable {
        long start = System.nanoTime();
        for (int i = 0; i < LOOPS_PER_ROUND; i++) sink = loop.run(COUNT);
        return (double) (System.nanoTime() - start) / COUNT / LOOPS_PER_ROUND;
    }

    static void measure(String name, Loop loop) throws Throwable {
        for (long end = System.nanoTime() + 1_000_000_000L; System.nanoTime() < end;) round(loop);
        double[] times = new double[15];
        for (int i = 0; i < times.length; i++) times[i] = round(loop);
        Arrays.sort(times);
        System.out.println(name + ", ns: " + times[times.length / 2]);
    }
}
