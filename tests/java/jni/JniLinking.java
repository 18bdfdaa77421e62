// Native methods are found by every form of name and by RegisterNatives, and get and return every type.
public class JniLinking {
    static class Inner {
        static native int in$ner();
    }

    static native boolean onLoadFoundThisClass();
    static native int under_score();
    static native int caf\u00e9();
    static native int overloaded();
    static native int overloaded(String[] strings, long value);
    static native int missing(int[] values, String text);
    static native int registered();
    static native void register(int answer);
    static native void unregister();
    static native void checkBadRegistrations();

    /** More arguments of each kind than there are registers. */
    native String many(boolean z, byte b, char c, short s, int i, long j, String text, Object nothing,
            float f1, double d2, float f3, double d4, float f5, double d6, float f7, double d8, float f9, double d10,
            byte last);

    // All of these are one C function, which returns the bits 0x123456789abcde80.
    static native boolean asBoolean();
    static native byte asByte();
    static native char asChar();
    static native short asShort();
    static native int asInt();
    static native long asLong();

    static native float half(float value);
    static native double half(double value);
    static synchronized native void holdingClass(Runnable check);
    synchronized native void holdingThis(Runnable check);

    static void checkNames() {
        Check.eq(under_score(), 1, "underscore");
        Check.eq(caf\u00e9(), 2, "letter beyond ASCII");
        Check.eq(Inner.in$ner(), 3, "dollar signs");
        Check.eq(overloaded(), 4, "overloaded, with no parameters");
        Check.eq(overloaded(null, 5), 5, "overloaded");
        Check.eq(Check.thrown(UnsatisfiedLinkError.class, () -> missing(null, null)).getMessage(),
                "'int JniLinking.missing(int[], java.lang.String)'", "message");
    }

    static void checkTypes() {
        Check.eq(new JniLinking().many(true, (byte) -2, '\ufffd', (short) -4, -5, 1L << 40, "text", null,
                1, 2, 3, 4, 5, 6, 7, 8, 9, 10, (byte) -11), "text", "many arguments");
        Check.that(asBoolean() == true, "any byte but zero is true");
        Check.eq(asByte(), -128, "byte");
        Check.eq(asChar(), 0xde80, "char");
        Check.eq(asShort(), (short) 0xde80, "short");
        Check.eq(asInt(), 0x9abcde80, "int");
        Check.eq(asLong(), 0x123456789abcde80L, "long");
        Check.same(half(3f), 1.5, "float");
        Check.same(half(1e300), 5e299, "double");
    }

    static void checkSynchronized() {
        holdingClass(() -> Check.that(Thread.holdsLock(JniLinking.class), "class is locked"));
        JniLinking object = new JniLinking();
        Check.thrown(IllegalStateException.class, () -> object.holdingThis(() -> {
            Check.that(Thread.holdsLock(object), "receiver is locked");
            throw new IllegalStateException();
        }));
        Check.that(!Thread.holdsLock(object) && !Thread.holdsLock(JniLinking.class), "unlocked");
    }

    static void checkRegistration() {
        Check.thrown(UnsatisfiedLinkError.class, JniLinking::registered);
        register(1);
        Check.eq(registered(), 1, "registered");
        register(2);
        Check.eq(registered(), 2, "registered again");
        checkBadRegistrations();
        unregister();
        Check.thrown(UnsatisfiedLinkError.class, JniLinking::registered);
        Check.eq(under_score(), 1, "found by name again");
    }

    static void checkBadLibrary() throws Exception {
        java.io.File file = java.io.File.createTempFile("empty", ".so").getCanonicalFile();
        String message = Check.thrown(UnsatisfiedLinkError.class, () -> System.load(file.getPath())).getMessage();
        file.delete();
        Check.that(message.startsWith(file + ": " + file + ": file too short"), message);
    }

    public static void main(String[] args) throws Exception {
        Check.thrown(UnsatisfiedLinkError.class, JniLinking::under_score);
        System.loadLibrary("jni_linking");
        Check.that(onLoadFoundThisClass(), "JNI_OnLoad uses the loader of the class that loads the library");
        checkNames();
        checkTypes();
        checkSynchronized();
        checkRegistration();
        checkBadLibrary();
        Check.passed();
    }
}
