// A stack overflow never leaves a ReentrantLock half taken: the error waits until the critical section ends.
import java.util.concurrent.locks.ReentrantLock;

public class ReservedStack {
    static final ReentrantLock[] locks = new ReentrantLock[200];
    static final StackOverflowError[] errors = new StackOverflowError[locks.length];
    static int used, delayed;

    /** Takes a new lock at each depth near the end of the stack. */
    static void descend() {
        try {
            descend();
        } catch (StackOverflowError expected) {
        }
        if (used == locks.length) return;
        try {
            locks[used++].lock();
        } catch (StackOverflowError error) {
            errors[used - 1] = error;
        }
    }

    static void round() {
        java.util.Arrays.setAll(locks, i -> new ReentrantLock());
        java.util.Arrays.fill(errors, null);
        used = 0;
        descend();
        for (int i = 0; i < locks.length; i++) {
            Check.eq(locks[i].isLocked(), locks[i].isHeldByCurrentThread(), "lock " + i + " is whole");
            if (errors[i] != null && locks[i].isLocked()) delayed++;
        }
    }

    public static void main(String[] args) throws Exception {
        new ReentrantLock().lock();
        Thread thread = new Thread(null, () -> Check.hot(ReservedStack::round), "deep", 256 << 10);
        thread.start();
        thread.join();
        Check.that(delayed > 0, "some error came after its lock was taken");
    }
}
