// Unsafe's methods about classes, exceptions and parking.
// options: --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import java.io.IOException;
import jdk.internal.misc.Unsafe;

public class UnsafeClasses {
    static final Unsafe U = Unsafe.getUnsafe();
    static int initialized;

    static class Lazy {
        static { initialized++; }
    }

    static class Unconstructed {
        static { initialized++; }

        int field = 1;
    }

    static void checkInitialization() throws Exception {
        Check.that(U.shouldBeInitialized(Lazy.class) && initialized == 0, "not yet initialized");
        U.ensureClassInitialized(Lazy.class);
        Check.that(!U.shouldBeInitialized(Lazy.class) && initialized == 1, "initialized");
        Check.that(!U.shouldBeInitialized(int.class) && !U.shouldBeInitialized(Lazy[].class), "nothing to initialize");
        Check.eq(((Unconstructed) U.allocateInstance(Unconstructed.class)).field, 0, "no constructor ran");
        Check.eq(initialized, 2, "allocation initializes");
        Check.thrown(InstantiationException.class, () -> U.allocateInstance(Number.class));
        Check.thrown(InstantiationException.class, () -> U.allocateInstance(int.class));
    }

    static void checkDefinition() throws Exception {
        byte[] bytes = Check.classBytes("UnsafeClasses$Lazy"), padded = new byte[bytes.length + 9];
        System.arraycopy(bytes, 0, padded, 5, bytes.length);
        ClassLoader loader = new ClassLoader(null) {};
        Check.thrown(ArrayIndexOutOfBoundsException.class, () -> U.defineClass(null, padded, 10, bytes.length, loader, null));
        Check.eq(U.defineClass("UnsafeClasses$Lazy", padded, 5, bytes.length, loader, null).getClassLoader(), loader, "loader");
    }

    static void checkParking() {
        U.unpark(Thread.currentThread());
        U.park(false, 0);
        U.park(false, 1000);
        U.park(true, 1);
        U.unpark(null);
        Thread parked = Check.start(() -> U.park(false, 0));
        U.unpark(parked);
        Check.until(() -> !parked.isAlive(), "unparked");
    }

    public static void main(String[] args) throws Exception {
        checkInitialization();
        checkDefinition();
        checkParking();
        Check.eq(ArrayBase.of(byte[].class), 16, "base of an array");
        Check.eq(U.arrayIndexScale(char[].class), 2, "scale of char");
        Check.eq(U.arrayIndexScale(long[][].class), 4, "scale of a reference");
        Check.thrown(IOException.class, () -> U.throwException(new IOException()));
        Check.eq(U.getLoadAverage(new double[3], 2), 2, "load averages");
        Check.passed();
    }
}
