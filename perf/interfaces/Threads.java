import java.util.concurrent.locks.LockSupport;

/** Starting threads, and their ways to wait for each other. */
public class Threads {
    static final int LOCKINGS = 200_000, TURNS = 1000, ALLOCATIONS = 1 << 20;
    static final Object lock = new Object();
    static long count;
    static volatile int turn;

    static long contend(int threads) throws InterruptedException {
        count = 0;
        Stacks.join(Stacks.start(threads, number -> {
            for (int i = 0; i < LOCKINGS / threads; i++)
                synchronized (lock) { count += 1 + turn; }
        }));
        return count;
    }

    static long takeTurnsByWaiting() throws InterruptedException {
        count = 0;
        Stacks.join(Stacks.start(2, side -> {
            synchronized (lock) {
                for (int i = 0; i < TURNS / 2; i++, count++) {
                    while (count % 2 != side)
                        try { lock.wait(); } catch (InterruptedException e) { throw new AssertionError(e); }
                    lock.notify();
                }
            }
        }));
        return count;
    }

    static long takeTurnsByParking() throws InterruptedException {
        Thread main = Thread.currentThread();
        Thread[] other = Stacks.start(1, number -> parkInTurn(1, main));
        parkInTurn(0, other[0]);
        Stacks.join(other);
        return turn;
    }

    static void parkInTurn(int side, Thread other) {
        for (int i = 0; i < TURNS / 2; i++) {
            while (turn != side) LockSupport.park();
            turn = 1 - side;
            LockSupport.unpark(other);
        }
    }

    static long allocate(int threads) throws InterruptedException {
        return Stacks.join(Stacks.start(threads, number -> {
            Object[] recent = new Object[64];
            for (int i = 0; i < ALLOCATIONS / threads; i++) recent[i % 64] = new int[6];
        }));
    }

    public static void main(String[] args) throws InterruptedException {
        Timing.measure("Starting and joining a thread", 1, () -> Stacks.join(Stacks.start(1, number -> {})));
        Timing.measureEach("A monitor that 2 threads want", LOCKINGS, LOCKINGS, () -> contend(2));
        Timing.measureEach("A monitor that 16 threads want", LOCKINGS, LOCKINGS, () -> contend(16));
        Timing.measureEach("A turn by wait and notify", TURNS, TURNS, Threads::takeTurnsByWaiting);
        Timing.measureEach("A turn by park and unpark", TURNS, 0, Threads::takeTurnsByParking);
        synchronized (lock) { lock.wait(1); }
        Timing.measure("An inflated monitor, with notify", 1, () -> { synchronized (lock) { lock.notify(); return 1; } });
        Timing.measure("Thread.holdsLock", 0, () -> Thread.holdsLock(lock) ? 1 : 0);
        Timing.measure("Thread.interrupt", 1, () -> { Thread.currentThread().interrupt(); return Thread.interrupted() ? 1 : 0; });
        Timing.measureEach("An allocation, in 16 threads", ALLOCATIONS, 16, () -> allocate(16));
    }
}
