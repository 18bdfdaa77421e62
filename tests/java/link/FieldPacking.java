// Fields are aligned and never overlap, subclasses fill gaps, and the collector finds every reference.
// options: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.Map;
import jdk.internal.misc.Unsafe;

public class FieldPacking {
    static class A { byte a; long b; Object c; }
    static class B extends A { short d; Object e; double f; boolean g; }
    static class C extends B { Object h; char i; int j; byte k; }

    static byte small;
    static Object first;
    static long wide;
    static Object second;

    static final Map<Class<?>, Integer> SIZES = Map.of(byte.class, 1, boolean.class, 1, short.class, 2, char.class, 2,
                                                      int.class, 4, Object.class, 4, long.class, 8, double.class, 8);

    public static void main(String[] args) {
        BitSet used = new BitSet();
        for (Class<?> type = C.class; type != Object.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                int offset = (int) Unsafe.getUnsafe().objectFieldOffset(field), size = SIZES.get(field.getType());
                Check.eq(offset % size, 0, "alignment of " + field);
                Check.that(used.get(offset, offset + size).isEmpty(), field + " overlaps");
                used.set(offset, offset + size);
            }
        }
        Check.that(used.length() - used.nextSetBit(0) - used.cardinality() < 8, "gaps: " + used);

        C object = new C();
        Check.apart(() -> {
            object.c = new int[] {1};
            object.e = new int[] {2};
            object.h = new int[] {3};
            first = new int[] {4};
            second = new int[] {5};
        });
        System.gc();
        Check.churn(16);
        int expected = 1;
        for (Object held : new Object[] {object.c, object.e, object.h, first, second})
            Check.eq(((int[]) held)[0], expected++, "a reference after a collection");
    }
}
