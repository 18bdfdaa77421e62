// JNI's Call and NewObject functions, for every result type, kind of dispatch and way to pass arguments.
public class JniCalls {
    static final StringBuilder notes = new StringBuilder();

    static class Base {
        double sum;

        Base() {}

        Base(float first, long second) {
            if (second < 0) throw new IllegalStateException("negative");
            sum = first + second;
        }

        boolean echo(boolean value) { return value; }
        byte echo(byte value) { return value; }
        char echo(char value) { return value; }
        short echo(short value) { return value; }
        int echo(int value) { return value; }
        long echo(long value) { return value; }
        float echo(float value) { return value; }
        double echo(double value) { return value; }
        Object echo(Object value) { return value; }
        void note(int value) { notes.append(" base").append(value); }

        static boolean staticEcho(boolean value) { return value; }
        static byte staticEcho(byte value) { return value; }
        static char staticEcho(char value) { return value; }
        static short staticEcho(short value) { return value; }
        static int staticEcho(int value) { return value; }
        static long staticEcho(long value) { return value; }
        static float staticEcho(float value) { return value; }
        static double staticEcho(double value) { return value; }
        static Object staticEcho(Object value) { return value; }
        static void staticNote(int value) { notes.append(" static").append(value); }
    }

    static class Derived extends Base {
        boolean echo(boolean value) { return false; }
        byte echo(byte value) { return 0; }
        char echo(char value) { return 0; }
        short echo(short value) { return 0; }
        int echo(int value) { return 0; }
        long echo(long value) { return 0; }
        float echo(float value) { return 0; }
        double echo(double value) { return 0; }
        Object echo(Object value) { return null; }
        void note(int value) { notes.append(" derived").append(value); }
    }

    static native void checkResults(Base base, Derived derived);
    static native void callVoids(Class<Base> type, Derived derived);
    static native void checkConstruction(Class<Base> type);
    static native void checkDispatch();
    static native int descend(int depth);

    static int descendAgain(int depth) { return depth == 1 ? 0 : descend(depth - 1); }

    public static void main(String[] args) {
        System.loadLibrary("jni_calls");
        checkResults(new Base(), new Derived());
        callVoids(Base.class, new Derived());
        Check.eq(notes.toString(), " derived1 base1 static1 derived2 base2 static2 derived3 base3 static3", "void calls");
        checkConstruction(Base.class);
        checkDispatch();
        Check.eq(descend(50), 50, "recursion through native code");
        Check.thrown(StackOverflowError.class, () -> descend(Integer.MAX_VALUE));
        Check.passed();
    }
}
