// What a frame holds: locals as a handler sees them, dead references, locks, and arguments of any number.
import java.lang.ref.WeakReference;

public class FrameState {
    static int zero;
    static WeakReference<Object> watched;

    static void failedInstructionsWriteNothing() {
        int number = 5;
        long[] longs = {};
        long wide = 6;
        Object text = "kept";
        try { number = number++ / zero; } catch (ArithmeticException e) { Check.eq(number, 6, "dividend"); }
        try { wide = longs[0]; } catch (IndexOutOfBoundsException e) { Check.eq(wide, 6, "element"); }
        try { text = (Integer) text; } catch (ClassCastException e) { Check.eq(text, "kept", "cast"); }
        try { text = new int[zero - 1]; } catch (NegativeArraySizeException e) { Check.eq(text, "kept", "array"); }
    }

    static void loadedValuesOutliveStores() {
        int x = 3;
        Check.eq(x + (x = 10) * x++ - x, 3 + 100 - 11, "order of evaluation");
        int[] numbers = {0, 0};
        int i = 0;
        numbers[i] = i = 1;
        Check.eq(numbers[0], 1, "the index is read first");
    }

    static Object watch() {
        Object object = new Object();
        watched = new WeakReference<>(object);
        return object;
    }

    static void dropArgument(Object argument) {
        argument = null;
        Check.collectUntil(() -> watched.refersTo(null), "an argument that the callee dropped dies");
    }

    static void onlyTheHandlerNeedsIt() {
        Object object = watch();
        try {
            System.gc();
            Check.that(!watched.refersTo(null), "a local that only a handler reads is kept");
            zero = 1 / zero;
        } catch (ArithmeticException e) {
            Check.that(watched.refersTo(object), "and is the same object");
        }
    }

    synchronized long locked(int way) {
        Check.that(Thread.holdsLock(this), "held inside");
        try {
            if (way == 0) return 1L << 40;
            if (way == 1) throw new IllegalStateException();
            return way / zero;
        } catch (IllegalStateException e) {
            return -1;
        }
    }

    static void synchronizedMethodsUnlock() {
        FrameState object = new FrameState();
        Check.eq(object.locked(0), 1L << 40, "result");
        Check.eq(object.locked(1), -1, "caught inside");
        Check.thrown(ArithmeticException.class, () -> object.locked(2));
        Check.that(!Thread.holdsLock(object), "released on every way out");
    }

    static String many(int a, long b, float c, double d, String e, byte f, long g) {
        return a + " " + b + " " + c + " " + d + " " + e + " " + f + " " + g;
    }

    static int depth;

    static void recurse() {
        depth++;
        try { recurse(); } finally { depth--; }
    }

    static int sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case -7 -> 2;
            case -6 -> 3;
            case 1000 -> 4;
            case Integer.MAX_VALUE -> 5;
            default -> 0;
        };
    }

    public static void main(String[] args) {
        for (int round = 0; round < 2; round++) {
            failedInstructionsWriteNothing();
            loadedValuesOutliveStores();
            onlyTheHandlerNeedsIt();
            dropArgument(watch());
            synchronizedMethodsUnlock();
            Check.eq(many(1, 1L << 33, 2.5f, -0.0, "e", (byte) -3, 7), "1 8589934592 2.5 -0.0 e -3 7", "arguments");
            Check.thrown(StackOverflowError.class, FrameState::recurse);
            Check.eq(depth, 0, "every finally ran");
            int[] keys = {Integer.MIN_VALUE, -7, -6, 1000, Integer.MAX_VALUE};
            for (int i = 0; i < keys.length; i++) Check.eq(sparse(keys[i]), i + 1, "case");
            for (int key : new int[] {Integer.MIN_VALUE + 1, -8, -5, 0, 1001}) Check.eq(sparse(key), 0, "default");
        }
    }
}
