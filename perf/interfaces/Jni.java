import java.util.Arrays;

/** Calls from Java to C, and the functions by which C reaches Java. */
public class Jni {
    /** What C does in a loop; natives.c has the same list. */
    enum Use { CALL, CALL_STATIC, NEW_OBJECT, INT_FIELD, OBJECT_FIELD, FIND_METHOD, GLOBAL_REFERENCE, THROW }

    static final int USES = 100;
    int number = 1;
    Object next = this;

    int plus(int other) { return number + other; }

    static double twice(double value, Object unused) { return 2 * value; }

    static native int add(int one, int other);
    static native double mix(int one, double two, long three, float four);
    static native long addEight(int a, int b, int c, int d, int e, int f, int g, int h);
    native Object same(Object object);
    /** Gives the number of uses that had the right result. */
    native int use(int kind, int count);
    static native int lastOfRegion(int[] array);
    static native int lastOfElements(int[] array);
    static native int lastOfCritical(int[] array);
    static native String throughUtf8(String text);
    static native String throughUtf16(String text);

    static void measureUse(String name, Use kind) {
        Jni object = new Jni();
        Timing.measureEach("JNI, from C: " + name, USES, USES, () -> object.use(kind.ordinal(), USES));
    }

    static void measureData(int length) {
        int[] array = new int[length];
        Arrays.fill(array, 7);
        String text = "x".repeat(length);
        Timing.measure("JNI: a region of " + length + " ints", 7, () -> lastOfRegion(array));
        Timing.measure("JNI: the elements of " + length + " ints", 7, () -> lastOfElements(array));
        Timing.measure("JNI: " + length + " characters to UTF-8 and back", length, () -> throughUtf8(text).length());
        Timing.measure("JNI: " + length + " characters to UTF-16 and back", length, () -> throughUtf16(text).length());
    }

    public static void main(String[] args) {
        System.loadLibrary("natives");
        Jni object = new Jni();
        int[] array = {7};
        Timing.measure("JNI: a call with two ints", 3, () -> add(1, 2));
        Timing.measure("JNI: a call with floating point", 10, () -> (long) mix(1, 2, 3, 4));
        Timing.measure("JNI: a call with eight ints", 36, () -> addEight(1, 2, 3, 4, 5, 6, 7, 8));
        Timing.measure("JNI: a call with objects", 1, () -> object.same(array) == array ? 1 : 0);
        Timing.measure("JNI: a critical array", 7, () -> lastOfCritical(array));
        measureUse("a virtual call", Use.CALL);
        measureUse("a static call with a double", Use.CALL_STATIC);
        measureUse("NewObject", Use.NEW_OBJECT);
        measureUse("an int field", Use.INT_FIELD);
        measureUse("an object field", Use.OBJECT_FIELD);
        measureUse("FindClass and GetMethodID", Use.FIND_METHOD);
        measureUse("a global reference", Use.GLOBAL_REFERENCE);
        measureUse("ThrowNew", Use.THROW);
        measureData(16);
        measureData(10_000);
    }
}
