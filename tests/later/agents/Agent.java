import java.lang.reflect.Method;
import java.util.concurrent.locks.LockSupport;

/** The natives of tests/native/later_interfaces.c, and the checks that hold with and without its capability. */
final class Agent {
    static final int ALIVE = 0x1, TERMINATED = 0x2, RUNNABLE = 0x4, PARKED = 0x200, SUSPENDED = 0x100000;

    static { System.loadLibrary("later_interfaces"); }

    static native int jniVersion();
    static native int jvmtiVersion();
    static native boolean isVirtual(Object object);
    static native long utfLength(String string);
    static native Thread current();
    static native int state(Thread thread);
    static native ThreadGroup groupOfDaemon(Thread thread);
    static native boolean isInMethod(Thread thread, Method method);
    static native long exchangeStorage(Thread thread, long value);
    static native boolean isListed(Thread thread);
    static native boolean hasSubgroup(ThreadGroup parent, ThreadGroup child);
    static native void setAllSuspended(boolean isSuspended, Thread excepted);
    static native int starts();
    static native int ends();

    static void parkUntilInterrupted() {
        while (!Thread.interrupted()) LockSupport.park();
    }

    static Thread parked(Runnable first) {
        Thread thread = Thread.startVirtualThread(() -> { first.run(); parkUntilInterrupted(); });
        Check.until(() -> (state(thread) & PARKED) != 0, "it parks");
        return thread;
    }

    static void end(Thread thread) {
        thread.interrupt();
        Check.run(thread::join);
    }

    static void inspectVirtualThread() throws Exception {
        Method parking = Agent.class.getDeclaredMethod("parkUntilInterrupted");
        Method asking = Agent.class.getDeclaredMethod("isInMethod", Thread.class, Method.class);
        Check.eq(state(Thread.ofVirtual().unstarted(() -> {})), 0, "the state of a new thread");
        Thread thread = parked(() -> {
            Check.eq(current(), Thread.currentThread(), "the current thread");
            Check.eq(state(null), ALIVE | RUNNABLE, "its own state");
            Check.that(isInMethod(null, asking) && !isInMethod(null, parking), "its own stack");
            Check.eq(exchangeStorage(null, 7), 0, "its storage at first");
        });
        Check.that(isVirtual(thread) && !isListed(thread) && isListed(Thread.currentThread()), "the kind of thread");
        Check.eq(groupOfDaemon(thread), thread.getThreadGroup(), "its group");
        Check.that(isInMethod(thread, parking), "its stack, from outside");
        Check.eq(exchangeStorage(thread, 8), 7, "its storage");
        end(parked(() -> Check.eq(exchangeStorage(null, 9), 0, "the storage of the next")));
        end(thread);
        Check.until(() -> state(thread) == TERMINATED, "it has ended");
    }
}
