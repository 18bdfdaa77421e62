// JNI's functions for fields, arrays, strings and direct buffers.
import java.nio.ByteBuffer;

public class JniData {
    boolean fieldBoolean;
    byte fieldByte;
    char fieldChar;
    short fieldShort;
    int fieldInt;
    long fieldLong;
    float fieldFloat;
    double fieldDouble;
    Object fieldObject;

    static volatile boolean staticBoolean;
    static volatile byte staticByte;
    static volatile char staticChar;
    static volatile short staticShort;
    static volatile int staticInt;
    static volatile long staticLong;
    static volatile float staticFloat;
    static volatile double staticDouble;
    static volatile Object staticObject;

    static native void checkFields(JniData object);
    static native void checkPrimitiveArrays();
    static native void checkObjectArrays();
    static native void checkStrings(String latin1, String wide);
    static native void fillCritically(int[] array);
    static native ByteBuffer checkBuffers(ByteBuffer direct, ByteBuffer heap);

    public static void main(String[] args) {
        System.loadLibrary("jni_data");
        JniData data = new JniData();
        checkFields(data);
        String expected = "true -100 65244 -30000 -2000000000 -5000000000000 -1.5 1.0E300 text";
        Check.eq(data.fieldBoolean + " " + data.fieldByte + " " + (int) data.fieldChar + " " + data.fieldShort + " " + data.fieldInt
                + " " + data.fieldLong + " " + data.fieldFloat + " " + data.fieldDouble + " " + data.fieldObject, expected, "fields");
        Check.eq(staticBoolean + " " + staticByte + " " + (int) staticChar + " " + staticShort + " " + staticInt
                + " " + staticLong + " " + staticFloat + " " + staticDouble + " " + staticObject, expected, "static fields");

        checkPrimitiveArrays();
        checkObjectArrays();
        checkStrings("caf\u00e9", "a\0\u20ac\ud83d\ude00");

        int[] array = new int[1000];
        fillCritically(array);
        Check.eq(array[999], 999, "store in a critical section");

        ByteBuffer direct = ByteBuffer.allocateDirect(16).put(4, (byte) 7);
        ByteBuffer made = checkBuffers(direct.position(4).slice(), ByteBuffer.allocate(4));
        Check.that(made.isDirect(), "buffer is direct");
        Check.eq(made, ByteBuffer.wrap(new byte[] {1, 2, 3}), "buffer over C memory");
        Check.passed();
    }
}
