// Exceptions through inlined frames: exact traces, finally blocks and locks, both rare and frequent.
// options: -Xbatch -XX:CompileThreshold=200 -XX:+IgnoreUnrecognizedVMOptions -XX:-OmitStackTraceInFastThrow
import java.util.Arrays;
import java.util.List;

public class InlinedExceptions {
    static final int WARM = 1500;
    static final List<Class<?>> THROWN = List.of(NullPointerException.class, ArrayIndexOutOfBoundsException.class,
            ArithmeticException.class, ClassCastException.class, ArrayStoreException.class,
            NegativeArraySizeException.class, IllegalStateException.class);
    static final int NONE = THROWN.size();
    static final Object LOCK = new Object();
    static final int[] ONE = {1};
    static final Object[] STRINGS = new String[1];
    static int finallyCount;

    static int fail(int kind) {
        int[] array = kind == 0 ? null : ONE;
        int value = array[kind == 1 ? 1 : 0];
        value /= kind == 2 ? 0 : 1;
        value += ((String) (kind == 3 ? LOCK : "")).length();
        STRINGS[0] = kind == 4 ? LOCK : "";
        value += new byte[kind == 5 ? -1 : 0].length;
        if (kind == 6) throw new IllegalStateException();
        return value;
    }

    static synchronized int lockedMethod(int kind) {
        return fail(kind);
    }

    static int lockedBlock(int kind) {
        synchronized (LOCK) {
            return lockedMethod(kind);
        }
    }

    static int withFinally(int kind) {
        try {
            return lockedBlock(kind);
        } catch (UnsupportedOperationException other) {
            return -1;
        } finally {
            finallyCount++;
        }
    }

    static Throwable attempt(int kind) {
        long live = kind * 0x1_0000_0001L;
        try {
            Check.eq(withFinally(kind), 1, "result");
            return null;
        } catch (RuntimeException e) {
            Check.eq(live / 0x1_0000_0001L, kind, "a local in the handler");
            return e;
        }
    }

    /** The frames from `fail` to `attempt`, with their lines. */
    static List<StackTraceElement> traceOf(int kind) {
        int before = finallyCount;
        Throwable thrown = attempt(kind);
        Check.eq(finallyCount, before + 1, "finally runs once");
        Check.that(!Thread.holdsLock(LOCK) && !Thread.holdsLock(InlinedExceptions.class), "locks are released");
        if (kind == NONE) return thrown == null ? List.of() : null;
        Check.eq(thrown.getClass(), THROWN.get(kind), "class");
        return Arrays.asList(thrown.getStackTrace()).subList(0, 5);
    }

    /** A second copy of the class has its own profile, in which nothing has been thrown yet. */
    static class Copier extends ClassLoader {
        Class<?> copy() throws Exception {
            byte[] bytes = Check.classBytes("InlinedExceptions"), helper = Check.classBytes("Check");
            defineClass("Check", helper, 0, helper.length);
            return defineClass("InlinedExceptions", bytes, 0, bytes.length);
        }
    }

    static int[] linesOf(int kind) {
        List<StackTraceElement> trace = traceOf(kind);
        String[] names = {"fail", "lockedMethod", "lockedBlock", "withFinally", "attempt"};
        int[] lines = new int[trace.size()];
        for (int i = 0; i < lines.length; i++) {
            Check.eq(trace.get(i).getMethodName(), names[i], "method");
            lines[i] = trace.get(i).getLineNumber();
        }
        return lines;
    }

    public static void warmAndThrow(int[][] interpreted) {
        for (int i = 0; i < WARM; i++) Check.eq(traceOf(NONE), List.of(), "no exception");
        for (int i = 0; i < WARM; i++) {
            int kind = i % interpreted.length;
            Check.that(Arrays.equals(linesOf(kind), interpreted[kind]), "lines");
        }
    }

    public static void main(String[] args) throws Exception {
        int[][] interpreted = new int[NONE + 1][];
        for (int kind = 0; kind <= NONE; kind++) interpreted[kind] = linesOf(kind);
        warmAndThrow(interpreted);
        new Copier().copy().getMethod("warmAndThrow", int[][].class).invoke(null, (Object) interpreted);
        Check.passed();
    }
}
