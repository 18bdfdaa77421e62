import java.util.concurrent.atomic.LongAdder;

/**
 * Runs a step on several threads for a fixed time, and prints the steps done per second.
 * The marker lines tell the caller which of the collector's log lines fall within the measurement.
 */
abstract class Workload {
    private static final double WARM_UP_SHARE = 0.25;

    static volatile Object sink;
    private volatile boolean isOver;

    /** Returns one thread's step, which should take well under a millisecond. */
    abstract Runnable newStep(int threadNumber);

    static void require(boolean holds) {
        if (!holds) {
            new AssertionError("a live object has changed").printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    final void measure(int threadCount, double seconds) throws InterruptedException {
        LongAdder steps = new LongAdder();
        var start = new java.util.concurrent.CountDownLatch(1);
        for (int i = 0; i < threadCount; i++) {
            Runnable step = newStep(i);
            Thread thread = new Thread(() -> {
                try {
                    start.await();
                } catch (InterruptedException e) {
                    return;
                }
                while (!isOver) {
                    step.run();
                    steps.increment();
                }
            });
            thread.setUncaughtExceptionHandler((failed, error) -> {
                error.printStackTrace();
                Runtime.getRuntime().halt(1);
            });
            thread.start();
        }
        start.countDown();
        Thread.sleep((long) (seconds * WARM_UP_SHARE * 1000));
        System.out.println("measurement starts");
        long startTime = System.nanoTime(), stepsBefore = steps.sum();
        Thread.sleep((long) (seconds * 1000));
        long done = steps.sum() - stepsBefore;
        double elapsed = (System.nanoTime() - startTime) / 1e9;
        isOver = true;
        System.out.println("measurement ends: " + done / elapsed + " steps a second over " + elapsed + " s");
    }
}
