// Unsafe's loads, stores and atomic updates, on fields, statics, elements and native memory.
// options: --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;

public class UnsafeAccess {
    static final Unsafe U = Unsafe.getUnsafe();
    static long staticLong;
    static Object staticObject;

    int count;
    long total;
    byte small;
    Object object;

    static long offset(String name) { return U.objectFieldOffset(UnsafeAccess.class, name); }

    /** The place has 16 bytes, all zero. */
    static void checkPrimitives(Object base, long at) {
        U.putLong(base, at, 0x8182838485868788L);
        Check.eq(U.getByte(base, at), (byte) 0x88, "byte");
        Check.eq(U.getChar(base, at), 0x8788, "char");
        Check.eq(U.getShortVolatile(base, at + 2), (short) 0x8586, "short");
        Check.eq(U.getIntVolatile(base, at + 4), 0x81828384, "int");
        Check.eq(U.getIntUnaligned(base, at + 1), 0x84858687, "unaligned int");
        Check.eq(U.getIntUnaligned(base, at + 1, true), 0x87868584, "big-endian int");
        Check.that(U.getBoolean(base, at) == true && !U.getBooleanVolatile(base, at + 8), "boolean");

        U.putByte(base, at, (byte) 1);
        U.putBooleanVolatile(base, at + 1, true);
        U.putCharVolatile(base, at + 2, '\u0202');
        U.putShort(base, at + 4, (short) 0x0303);
        Check.eq(U.getLongVolatile(base, at), 0x8182030302020101L, "each store has its width");
        U.putLongUnaligned(base, at + 3, -1L);
        Check.eq(U.getLong(base, at + 8), 0xffffff, "unaligned long");

        U.putFloat(base, at, -1.5f);
        Check.eq(U.getInt(base, at), 0xbfc00000, "float's bits");
        Check.same(U.getFloatVolatile(base, at), -1.5, "float");
        U.putDoubleVolatile(base, at, 1e300);
        Check.same(U.getDouble(base, at), 1e300, "double");
    }

    static void checkAtomics() {
        UnsafeAccess o = new UnsafeAccess();
        long count = offset("count"), total = offset("total"), object = offset("object");
        Check.that(U.compareAndSetInt(o, count, 0, -1) && !U.compareAndSetInt(o, count, 0, 2), "set int");
        Check.eq(U.compareAndExchangeInt(o, count, -1, 0), -1, "exchange int");
        Check.that(U.compareAndSetLong(o, total, 0, 1L << 40) && !U.compareAndSetLong(o, total, 0, 2), "set long");
        Check.eq(U.compareAndExchangeLong(o, total, 1L << 40, 0), 1L << 40, "exchange long");
        Check.that(U.compareAndSetReference(o, object, null, "a") && !U.compareAndSetReference(o, object, null, "b"), "set reference");
        Check.eq(U.compareAndExchangeReference(o, object, "b", "c"), "a", "failed exchange");
        Check.eq(U.getAndSetReference(o, object, "d") + "" + o.object, "ad", "swap");
        Check.that(U.compareAndSetByte(o, offset("small"), (byte) 0, (byte) -3) && o.small == -3, "set byte");

        Check.join(Check.start(4, index -> {
            for (int i = 0; i < 20_000; i++) {
                U.getAndAddInt(o, count, 1);
                U.getAndAddLong(o, total, 1L << 32);
            }
        }));
        Check.eq(o.count, 80_000, "no update of an int is lost");
        Check.eq(o.total, 80_000L << 32, "no update of a long is lost");
    }

    static void checkStatics() throws Exception {
        Field number = UnsafeAccess.class.getDeclaredField("staticLong");
        Field object = UnsafeAccess.class.getDeclaredField("staticObject");
        U.putLong(U.staticFieldBase(number), U.staticFieldOffset(number), 7);
        U.putReference(U.staticFieldBase(object), U.staticFieldOffset(object), "static");
        Check.eq(staticObject + "" + staticLong, "static7", "statics");
        Field instance = UnsafeAccess.class.getDeclaredField("count");
        Check.eq(U.objectFieldOffset(instance), offset("count"), "offset by name and by Field");
        Check.thrown(IllegalArgumentException.class, () -> U.objectFieldOffset(number));
        Check.thrown(IllegalArgumentException.class, () -> U.staticFieldOffset(instance));
        Check.thrown(InternalError.class, () -> offset("absent"));
    }

    /** A young object that only an old one points to survives only if the store had its barrier. */
    static void checkBarriers() {
        int spacing = 1024;
        Object[] old = new Object[6 * spacing];
        System.gc();
        Check.apart(() -> {
            long at = ArrayBase.of(Object[].class), step = (long) spacing * Unsafe.ARRAY_OBJECT_INDEX_SCALE;
            U.putReference(old, at, new long[] {0});
            U.putReferenceVolatile(old, at + step, new long[] {1});
            U.putReferenceRelease(old, at + 2 * step, new long[] {2});
            U.compareAndSetReference(old, at + 3 * step, null, new long[] {3});
            U.compareAndExchangeReference(old, at + 4 * step, null, new long[] {4});
            U.getAndSetReference(old, at + 5 * step, new long[] {5});
        });
        for (int i = 0; i < 4_000_000; i++) Check.sink = new long[] {-1};
        for (int i = 0; i < 6; i++) Check.eq(((long[]) old[i * spacing])[0], i, "object behind store " + i);
    }

    public static void main(String[] args) throws Exception {
        checkPrimitives(new long[2], ArrayBase.of(long[].class));
        long memory = U.allocateMemory(16);
        U.setMemory(memory, 16, (byte) 0);
        checkPrimitives(null, memory);
        U.freeMemory(memory);
        checkAtomics();
        checkStatics();
        checkBarriers();
        Check.passed();
    }
}
