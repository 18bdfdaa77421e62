// JNA calls the C library: through an interface and directly, with structures, errno and callbacks.
import com.sun.jna.*;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;

public class JnaCalls {
    public interface Comparison extends Callback { int invoke(Pointer one, Pointer other); }
    public interface Body extends Callback { Pointer invoke(Pointer argument); }

    @Structure.FieldOrder({"quotient", "remainder"})
    public static class Division extends Structure implements Structure.ByValue {
        public int quotient, remainder;
    }

    public interface C extends Library {
        int getpid();
        int snprintf(byte[] buffer, long size, String format, Object... arguments);
        Division div(int dividend, int divisor);
        int close(int file) throws LastErrorException;
        void qsort(int[] values, long count, long size, Comparison comparison);
        int pthread_create(long[] thread, Pointer attributes, Body body, Pointer argument);
        int pthread_join(long thread, Pointer result);
    }

    static class Direct {
        static { Native.register("c"); }
        static native long strlen(String text);
    }

    static void checkCallbacks(C c) {
        int[] values = new java.util.Random(1).ints(20_000).toArray(), sorted = values.clone();
        Arrays.sort(sorted);
        c.qsort(values, values.length, Integer.BYTES, (one, other) -> Integer.compare(one.getInt(0), other.getInt(0)));
        Check.that(Arrays.equals(values, sorted), "qsort with a comparison in Java");

        AtomicReference<Thread> caller = new AtomicReference<>();
        Body body = argument -> { caller.set(Thread.currentThread()); return null; };
        long[] thread = new long[1];
        Check.eq(c.pthread_create(thread, null, body, null), 0, "pthread_create");
        Check.eq(c.pthread_join(thread[0], null), 0, "pthread_join");
        java.lang.ref.Reference.reachabilityFence(body);
        Check.that(caller.get() != null && caller.get() != Thread.currentThread(), "a callback on a native thread");
    }

    public static void main(String[] args) {
        C c = Native.load("c", C.class);
        Check.eq(c.getpid(), ProcessHandle.current().pid(), "getpid");
        byte[] buffer = new byte[32];
        c.snprintf(buffer, buffer.length, "%s %d %.1f", "text", 7, 2.5);
        Check.eq(Native.toString(buffer), "text 7 2.5", "variable arguments");
        Division division = c.div(17, 5);
        Check.eq(division.quotient + " " + division.remainder, "3 2", "a structure by value");
        int error = 0;
        try {
            c.close(-1);
        } catch (LastErrorException expected) {
            error = expected.getErrorCode();
        }
        Check.eq(error, 9, "EBADF");
        Check.eq(Direct.strlen("direct"), 6, "direct mapping");
        checkCallbacks(c);
        Check.passed();
    }
}
