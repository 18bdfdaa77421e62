// A lock that one thread has had to itself still excludes the next, however it is held when that one comes.
import java.lang.reflect.Array;
import java.util.List;
import java.util.concurrent.CyclicBarrier;

public class ReservedLocks {
    static int classesUsed;

    /** Each is of a class of its own, since a class whose locks were shared gets no more reservations. */
    static Object newLock() {
        return Array.newInstance(ReservedLocks.class, new int[++classesUsed]);
    }

    static Thread blockAnother(Object lock, int holds) {
        if (holds == 0) {
            Thread other = Check.start(() -> {
                Check.that(!Thread.holdsLock(lock), "another's lock is not held");
                synchronized (lock) { Check.that(Thread.holdsLock(lock), "held by the second"); }
            });
            Check.until(() -> other.getState() == Thread.State.BLOCKED, "the second blocks");
            return other;
        }
        synchronized (lock) {
            Thread other = blockAnother(lock, holds - 1);
            Check.that(Thread.holdsLock(lock), "held " + holds + " from the top");
            Check.eq(other.getState(), Thread.State.BLOCKED, "the second");
            return other;
        }
    }

    static void takenWhileHeld() {
        for (int holds = 1; holds <= 9; holds++) {
            Object lock = newLock();
            Check.join(List.of(blockAnother(lock, holds)));
            Check.that(!Thread.holdsLock(lock), "released");
            System.gc();
        }
    }

    /** So many are cancelled that reservations go out of use, while this thread holds one. */
    static void releasedWhileOutOfUse() throws InterruptedException {
        Object held = newLock();
        Object[] others = new Object[20];
        for (int i = 0; i < others.length; i++) synchronized (others[i] = newLock()) {}
        synchronized (held) {
            synchronized (held) {
                Check.join(List.of(Check.start(() -> {
                    for (Object other : others) synchronized (other) { other.notify(); }
                })));
            }
            Check.that(Thread.holdsLock(held), "still held once");
        }
        Check.that(!Thread.holdsLock(held), "released");
        System.gc();
    }

    static void reservedIsNotHeld() throws InterruptedException {
        Object lock = newLock();
        synchronized (lock) {}
        Check.that(!Thread.holdsLock(lock), "free");
        Check.thrown(IllegalMonitorStateException.class, () -> lock.wait(1));
        synchronized (lock) { lock.wait(1); }
    }

    static void add(Object lock, long[] counts, int index, int times) {
        for (int i = 0; i < times; i++) synchronized (lock) { counts[index]++; }
    }

    static void countsAreExact() {
        int threads = 3, times = 20_000;
        Object[] locks = new Object[60];
        for (int i = 0; i < locks.length; i++) locks[i] = newLock();
        long[] counts = new long[locks.length];
        CyclicBarrier start = new CyclicBarrier(threads);
        Check.join(Check.start(threads, number -> {
            for (int i = 0; i < locks.length; i++) {
                if (number == 0 && i % 12 == 0) System.gc();
                start.await();
                add(locks[i], counts, i, times);
            }
        }));
        for (long count : counts) Check.eq(count, (long) threads * times, "increments");
    }

    public static void main(String[] args) throws Exception {
        takenWhileHeld();
        releasedWhileOutOfUse();
        reservedIsNotHeld();
        countsAreExact();
        Check.passed();
    }
}
