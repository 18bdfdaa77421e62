// Compiled code passes JNI functions each kind of argument, and copes with their exceptions, collections and rebinding.
public class CompiledNativeCalls {
    static native Object pick(Object first, int index, Object second, Object third);
    native Object pickOwn(byte index, Object first, long wide, Object second);
    static native double weigh(float a, int b, double c, double d, short e, double f, double g, double h, double i, float j);
    static native long weighFive(int a, int b, int c, int d, int e);
    static native Object pickOfMany(int index, Object a, Object b, Object c, Object d, double half, Object e, long wide,
            Object f, Object g, Object h, Object i, Object j);
    static native float half(float value);
    static native Object runThenGive(Runnable task, Object result);
    static native byte bound();
    /** With 0, to nothing. */
    static native void bind(int sign);

    static int round;

    static void checkArguments(int n) {
        CompiledNativeCalls self = new CompiledNativeCalls();
        Object[] objects = {CompiledNativeCalls.class, new int[] {n}, null, "text"}, own = {self, null, objects[1]};
        Check.that(pick(objects[1], n % 4, objects[2], objects[3]) == objects[n % 4], "a static method's references");
        Check.that(self.pickOwn((byte) (n % 3), own[1], -1L - n % 3, own[2]) == own[n % 3], "a receiver and references");
        Check.same(weigh(1, n, 3, 4, (short) -5, 6, 7, 8, 9, 10), 331 + 2.0 * n, "all the vector registers");
        Check.eq(weighFive(1, 2, 3, 4, -n), 30 - 5L * n, "an argument on the stack");
        Object[] many = {"a", "b", "c", self, null, "f", objects[1], "h", "i", "j"};
        Object picked = pickOfMany(n % 10, many[0], many[1], many[2], many[3], 0.5, many[4], -1L - n % 10,
                many[5], many[6], many[7], many[8], many[9]);
        Check.that(picked == many[n % 10], "references on the stack");
        Check.same(half(3), 1.5, "a float");
    }

    static int callBack(int n) {
        try {
            return ((int[]) runThenGive(() -> {
                if (n % 20_011 == 0) System.gc();
                if (n % 101 == 0) throw new IllegalStateException();
            }, new int[] {n}))[0];
        } catch (IllegalStateException e) {
            Check.that(java.util.Arrays.toString(e.getStackTrace()).contains("runThenGive(Native Method), CompiledNativeCalls.callBack"), "the native frame");
            return -1;
        }
    }

    static int callBound() { return bound(); }

    public static void main(String[] args) {
        System.loadLibrary("jni_compiled");
        bind(-1);
        Check.hot(() -> {
            int n = round++;
            checkArguments(n);
            Check.eq(callBack(n), n % 101 == 0 ? -1 : n, "a result across a call of Java");
            Check.eq(callBound(), (byte) 0x90, "a narrow result");
        });
        bind(1);
        Check.eq(callBound(), 7, "another function");
        bind(0);
        Check.thrown(UnsatisfiedLinkError.class, CompiledNativeCalls::callBound);
        checkArguments(1);
        Check.passed();
    }
}
