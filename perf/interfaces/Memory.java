import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;

/** What the runtime does for objects: large and nested arrays, copies, hashes, interning and references. */
public class Memory {
    static final class Point implements Cloneable {
        long x = 1, y = 2;

        Point copy() throws CloneNotSupportedException { return (Point) clone(); }
    }

    static volatile Object sink;
    static int serial;

    static <T> T kept(T object) {
        sink = object;
        return object;
    }

    public static void main(String[] args) {
        for (int length : new int[] {1000, 10_000, 1_000_000})
            Timing.measure("A new byte[" + length + "]", length, () -> kept(new byte[length]).length);
        Timing.measure("A new int[4][4]", 4, () -> kept(new int[4][4]).length);
        Point point = new Point();
        Object[] array = new Object[1000];
        Timing.measure("Cloning an object", 2, () -> kept(point.copy()).y);
        Timing.measure("Cloning an Object[1000]", 1000, () -> kept(array.clone()).length);
        Timing.measure("A first identity hash", 1, () -> kept(new Object()).hashCode() >= 0 ? 1 : 0);
        String known = new String("an interned string");
        Timing.measure("String.intern, of a known string", 1, () -> known.intern() != known ? 1 : 0);
        Timing.measure("String.intern, of a new string", 'n', () -> ("name" + serial++).intern().charAt(0));
        Timing.measure("A WeakReference that is cleared", 0, () -> kept(new WeakReference<>(new Object())).refersTo(point) ? 1 : 0);
        Cleaner cleaner = Cleaner.create();
        Timing.measure("Cleaner.register and clean", 0, () -> { cleaner.register(point, () -> {}).clean(); return 0; });
        Timing.measure("A direct buffer of 1 kB", 1024, () -> ByteBuffer.allocateDirect(1024).capacity());
        Timing.measure("System.nanoTime", 1, () -> System.nanoTime() != 0 ? 1 : 0);
    }
}
