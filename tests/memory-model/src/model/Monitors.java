package model;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

public class Monitors {
    @JCStressTest @State
    @Outcome(id = {"1, 2", "2, 1"}, expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "Both were inside")
    public static class Exclusion {
        int count;

        @Actor public synchronized void one(II_Result result) { result.r1 = ++count; }
        @Actor public synchronized void other(II_Result result) { result.r2 = ++count; }
    }

    @JCStressTest @State
    @Outcome(id = {"0, 0", "1, 1"}, expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "The inner exit gave the lock up")
    public static class Nesting {
        int x, y;

        synchronized void setX() { x = 1; }

        @Actor public synchronized void writer() { setX(); y = 1; }
        @Actor public synchronized void reader(II_Result result) { result.r1 = x; result.r2 = y; }
    }

    /** The lock is made, and first taken, by a thread that still uses it when the other comes. */
    @JCStressTest @State
    @Outcome(id = {"0", "2"}, expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "It got in while the maker held the lock")
    public static class PublishedWhileHeld {
        volatile int[] shared;

        @Actor public void maker() {
            int[] cell = {1};
            synchronized (cell) {
                shared = cell;
                cell[0] = 2;
            }
        }

        @Actor public void other(I_Result result) {
            int[] cell = shared;
            result.r1 = 0;
            if (cell != null) synchronized (cell) { result.r1 = cell[0]; }
        }
    }

    /** The hash and the lock share a header. */
    @JCStressTest @State
    @Outcome(id = "true", expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "The identity hash changed")
    public static class HashWhileLocking {
        final Object lock = new Object();
        int inside, outside;

        @Actor public void one() { synchronized (lock) { inside = lock.hashCode(); } }
        @Actor public void other() { outside = lock.hashCode(); }
        @Arbiter public void judge(Z_Result result) { result.r1 = inside == outside && inside == lock.hashCode(); }
    }
}
