// Thread.stop reaches running, sleeping and waiting threads; a suspended thread stands still through collections.
// until: 17
import java.util.concurrent.CountDownLatch;

@SuppressWarnings({"deprecation", "removal"})
public class StopAndSuspend {
    static final Object LOCK = new Object();
    static volatile long turns;

    static void stop(Thread.State state, Check.Body body) throws InterruptedException {
        CountDownLatch stopped = new CountDownLatch(1);
        turns = 0;
        Thread thread = Check.start(() -> {
            try { body.run(); } catch (ThreadDeath expected) { stopped.countDown(); }
        });
        Check.until(() -> turns > 0 && thread.getState() == state, "state " + state);
        thread.stop();
        thread.join();
        Check.eq(stopped.getCount(), 0, "ThreadDeath not seen in state " + state);
    }

    public static void main(String[] args) throws Exception {
        stop(Thread.State.RUNNABLE, () -> { for (;;) turns++; });
        stop(Thread.State.TIMED_WAITING, () -> { turns++; Thread.sleep(600_000); });
        stop(Thread.State.WAITING, () -> { turns++; synchronized (LOCK) { LOCK.wait(); } });
        Check.thrown(ThreadDeath.class, Thread.currentThread()::stop);

        turns = 0;
        Thread counter = Check.start(() -> { while (!Thread.interrupted()) turns++; });
        Check.until(() -> turns > 0, "it counts");
        counter.suspend();
        long frozen = turns;
        System.gc();
        Thread.sleep(20);
        Check.eq(turns, frozen, "turns while suspended");
        counter.resume();
        Check.until(() -> turns > frozen, "it counts again");
        counter.interrupt();
        counter.join();
        Check.passed();
    }
}
