// A thread's states, sleep, park, interrupts, uncaught exceptions and stack size.
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

public class ThreadLife {
    static void interruptIn(Thread.State state, Check.Body body) throws InterruptedException {
        Thread thread = Check.start(body);
        Check.until(() -> thread.getState() == state, "state " + state);
        Check.that(Thread.getAllStackTraces().containsKey(thread), "listed while alive");
        Check.that(Arrays.stream(thread.getStackTrace()).anyMatch(frame -> frame.getClassName().equals("ThreadLife")),
                   "its stack is visible");
        thread.interrupt();
        thread.join();
        Check.eq(thread.getState(), Thread.State.TERMINATED, "state at the end");
        Check.eq(thread.getStackTrace().length, 0, "frames at the end");
        Check.thrown(IllegalThreadStateException.class, thread::start);
    }

    static int depthReached() {
        try { return depthReached() + 1; } catch (StackOverflowError e) { return 0; }
    }

    static int depthWith(long stackSize) throws InterruptedException {
        int[] depth = new int[1];
        Thread thread = new Thread(null, () -> depth[0] = depthReached(), "deep", stackSize);
        thread.start();
        thread.join();
        return depth[0];
    }

    public static void main(String[] args) throws Exception {
        Check.eq(Thread.currentThread().toString().replaceFirst("#\\d+,", ""), "Thread[main,5,main]", "main thread");
        Check.eq(Thread.currentThread().getThreadGroup().getParent().getName(), "system", "top group");

        interruptIn(Thread.State.TIMED_WAITING, () -> Check.eq(
            Check.thrown(InterruptedException.class, () -> Thread.sleep(Long.MAX_VALUE)).getMessage(),
            "sleep interrupted", "message"));
        interruptIn(Thread.State.WAITING, () -> { while (!Thread.interrupted()) LockSupport.park(); });
        interruptIn(Thread.State.TIMED_WAITING, () -> { while (!Thread.interrupted()) LockSupport.parkNanos(Long.MAX_VALUE); });
        interruptIn(Thread.State.TIMED_WAITING, () -> { while (!Thread.interrupted()) LockSupport.parkUntil(Long.MAX_VALUE); });
        Check.thrown(IllegalArgumentException.class, () -> Thread.sleep(-1));

        // Each of these would hang if it lost the permit or misread its deadline.
        LockSupport.unpark(Thread.currentThread());
        Thread.sleep(1);
        LockSupport.park();
        LockSupport.parkUntil(0);
        LockSupport.parkUntil(System.currentTimeMillis() + 2);

        AtomicReference<Throwable> uncaught = new AtomicReference<>();
        Thread failing = new Thread(() -> { throw new IllegalStateException("on purpose"); });
        failing.setUncaughtExceptionHandler((thread, exception) -> uncaught.set(exception));
        failing.start();
        failing.join();
        Check.eq(uncaught.get().getMessage(), "on purpose", "uncaught exception");

        Check.that(depthWith(256 << 10) > 1000, "256 kB hold 1000 frames");
        Check.that(depthWith(16 << 20) > 100_000, "16 MB hold 100,000 frames");
        Check.passed();
    }
}
