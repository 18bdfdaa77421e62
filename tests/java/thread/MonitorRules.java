// Monitors nest past the thin lock's limit, survive deflation, and wake exactly the waiters that were notified.
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

public class MonitorRules {
    static final Object LOCK = new Object();

    static void nest(int depth) throws InterruptedException {
        synchronized (LOCK) {
            if (depth > 0) nest(depth - 1);
            else { System.gc(); LOCK.wait(1); }
            Check.that(Thread.holdsLock(LOCK), "held at depth " + depth);
        }
    }

    static long inState(List<Thread> threads, Thread.State state) {
        return threads.stream().filter(thread -> thread.getState() == state).count();
    }

    static void notifyWakesOne() {
        AtomicInteger woken = new AtomicInteger();
        List<Thread> waiters = Check.start(5, i -> {
            synchronized (LOCK) { LOCK.wait(); }
            woken.incrementAndGet();
        });
        Check.until(() -> inState(waiters, Thread.State.WAITING) == 5, "all wait");
        System.gc();
        synchronized (LOCK) {
            LOCK.notify();
            Check.eq(inState(waiters, Thread.State.BLOCKED), 1, "notified waiters");
        }
        Check.until(() -> woken.get() == 1, "one wakes");
        Check.eq(inState(waiters, Thread.State.WAITING), 4, "still waiting");
        synchronized (LOCK) { LOCK.notifyAll(); }
        Check.join(waiters);
        Check.eq(woken.get(), 5, "woken in all");
    }

    static void notificationSurvivesInterrupt() throws InterruptedException {
        Thread waiter = Check.start(() -> {
            synchronized (LOCK) { LOCK.wait(); }
            Check.that(Thread.interrupted(), "the interrupt stays pending");
        });
        Check.until(() -> waiter.getState() == Thread.State.WAITING, "it waits");
        synchronized (LOCK) { LOCK.notify(); waiter.interrupt(); }
        waiter.join();
    }

    static void excludesWhileDeflating() {
        Object[] locks = {new Object(), new Object(), new Object()};
        int[] counts = new int[locks.length];
        Check.join(Check.start(6, me -> {
            for (int i = 0; i < 30_000; i++) {
                int which = i % locks.length;
                synchronized (locks[which]) {
                    int before = counts[which];
                    if (i % 500 == 0) Thread.yield();
                    counts[which] = before + 1;
                }
                if (me == 0 && i % 3000 == 0) System.gc();
            }
        }));
        for (int count : counts) Check.eq(count, 60_000, "increments");
    }

    static void notificationPassesOverAnInterruptedWaiter() {
        Object lock = new Object();
        Thread first = Check.start(() -> {
            synchronized (lock) { Check.thrown(InterruptedException.class, lock::wait); }
        });
        Check.until(() -> first.getState() == Thread.State.WAITING, "the first waits");
        Thread second = Check.start(() -> {
            synchronized (lock) { lock.wait(); }
        });
        Check.until(() -> second.getState() == Thread.State.WAITING, "the second waits");
        synchronized (lock) {
            first.interrupt();
            Check.until(() -> first.getState() == Thread.State.BLOCKED, "the first wants the monitor");
            lock.notify();
        }
        Check.until(() -> !first.isAlive() && !second.isAlive(), "both end");
    }

    public static void main(String[] args) throws Exception {
        nest(300);
        Check.that(!Thread.holdsLock(LOCK), "released");
        Check.eq(Check.thrown(IllegalMonitorStateException.class, LOCK::wait).getMessage(),
                 "current thread is not owner", "message");
        synchronized (LOCK) {
            Check.eq(Check.thrown(IllegalArgumentException.class, () -> LOCK.wait(-1)).getMessage(),
                     "timeout value is negative", "message");
            Thread.currentThread().interrupt();
            Check.eq(Check.thrown(InterruptedException.class, LOCK::wait).getMessage(), null, "message");
        }
        Check.thrown(NullPointerException.class, () -> Thread.holdsLock(null));
        notifyWakesOne();
        notificationSurvivesInterrupt();
        excludesWhileDeflating();
        notificationPassesOverAnInterruptedWaiter();
        Check.passed();
    }
}
