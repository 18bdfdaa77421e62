// Compiled frames release their monitors and run their finally blocks when the interpreter's stack overflows.
// options: -Xbatch -XX:+IgnoreUnrecognizedVMOptions -XX:CompileOnly=OverflowReleasesMonitors::locked
public class OverflowReleasesMonitors {
    static final Object LOCK = new Object();
    static int entered, left;

    static void locked(Runnable body) {
        synchronized (LOCK) {
            entered++;
            try {
                body.run();
            } finally {
                left++;
            }
        }
    }

    static void recurse() {
        recurse();
    }

    /** On the way back from an overflow, calls the compiled method with ever more room. */
    static void lockNearTheEnd(Runnable overflow) {
        try {
            lockNearTheEnd(overflow);
        } catch (StackOverflowError full) {
            if (entered < 20)
                locked(overflow);
        }
    }

    public static void main(String[] args) {
        Runnable[] harmless = {() -> {}, () -> {}, () -> {}, () -> {}};
        for (int i = 0; i < 50_000; i++)
            locked(harmless[i % harmless.length]);
        entered = left = 0;
        lockNearTheEnd(OverflowReleasesMonitors::recurse);
        Check.eq(left, entered, "finally blocks run");
        Check.that(!Thread.holdsLock(LOCK), "the monitor is released");
    }
}
