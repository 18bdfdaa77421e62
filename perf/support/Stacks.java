import java.util.function.IntConsumer;

/** Deep stacks, and many of them. */
final class Stacks {
    static long below(int frames, Work work) throws Throwable { return frames == 0 ? work.run() : below(frames - 1, work); }

    static Thread[] start(int count, IntConsumer body) {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int number = i;
            threads[i] = new Thread(() -> body.accept(number));
            threads[i].setDaemon(true);
            threads[i].start();
        }
        return threads;
    }

    /** Each does the work under that many frames. */
    static Thread[] start(int count, int frames, Work work) {
        return start(count, number -> {
            try { below(frames, work); } catch (Throwable failure) { throw new AssertionError(failure); }
        });
    }

    static int awaitState(Thread[] threads, Thread.State state) {
        for (Thread thread : threads)
            while (thread.getState() != state) Thread.yield();
        return threads.length;
    }

    static int join(Thread[] threads) throws InterruptedException {
        for (Thread thread : threads) thread.join();
        return threads.length;
    }
}
