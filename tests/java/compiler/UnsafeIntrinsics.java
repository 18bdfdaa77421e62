// Unsafe's intrinsics at their edge values, and mixed with plain accesses to the same places.
// options: -Xbatch -XX:CompileThreshold=200 --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import jdk.internal.misc.Unsafe;

public class UnsafeIntrinsics {
    static final Unsafe U = Unsafe.getUnsafe();
    static final long[] VALUES = {5, 0, -1, 2, 0x80, 0x8000, 1L << 31, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE};
    static final long BYTES = ArrayBase.of(byte[].class);
    static final long INT = offset("number"), LONG = offset("wide"), REFERENCE = offset("reference");
    static final long NATIVE = U.allocateMemory(16);

    static class Cell {
        int number = 7;
        long wide;
        Object reference;
    }

    static long offset(String name) { return U.objectFieldOffset(Cell.class, name); }

    static Object reads(long value) {
        byte[] bytes = new byte[24];
        U.putLong(bytes, BYTES, value);
        U.putLongUnaligned(bytes, BYTES + 9, value);
        return new Object[] {bytes, U.getByte(bytes, BYTES), U.getShortVolatile(bytes, BYTES),
                U.getCharAcquire(bytes, BYTES), U.getIntOpaque(bytes, BYTES), U.getFloat(bytes, BYTES + 4),
                U.getDoubleVolatile(bytes, BYTES), U.getIntUnaligned(bytes, BYTES + 11),
                U.getIntUnaligned(bytes, BYTES + 9, true), U.getBoolean(bytes, BYTES + 16)};
    }

    static Object writes(long value) {
        byte[] bytes = new byte[32];
        U.putBooleanVolatile(bytes, BYTES, value < 0);
        U.putByteRelease(bytes, BYTES + 1, (byte) value);
        U.putCharOpaque(bytes, BYTES + 2, (char) value);
        U.putShort(bytes, BYTES + 6, (short) value);
        U.putFloatVolatile(bytes, BYTES + 8, value);
        U.putDoubleRelease(bytes, BYTES + 16, value);
        U.putLong(NATIVE, value);
        U.storeFence();
        U.fullFence();
        U.loadFence();
        U.putIntRelease(bytes, BYTES + 24, U.getInt(NATIVE + 4));
        return bytes;
    }

    static Object updates(long value) {
        Cell cell = new Cell();
        int small = (int) value;
        return new Object[] {cell.number, U.getAndAddInt(cell, INT, small), cell.number, U.getAndSetInt(cell, INT, -1),
                U.compareAndSetInt(cell, INT, small, 3), U.compareAndExchangeInt(cell, INT, 3, 4), cell.number,
                U.compareAndSetLong(cell, LONG, value, 9), U.getAndAddLong(cell, LONG, value),
                U.compareAndExchangeLongAcquire(cell, LONG, value, 1), U.getAndSetLong(cell, LONG, value), cell.wide};
    }

    static Object narrowUpdates(long value) {
        byte[] bytes = {0, -128, 0, 0, 0, 0, 0, 0};
        return new Object[] {U.compareAndSetByte(bytes, BYTES + 1, (byte) value, (byte) 1),
                U.getAndAddShort(bytes, BYTES + 2, (short) value), U.compareAndSetFloat(bytes, BYTES + 4, -0f, 1f), bytes};
    }

    static Object references(Object value) {
        Cell cell = new Cell();
        while (!U.weakCompareAndSetReference(cell, REFERENCE, null, value)) Thread.onSpinWait();
        return new Object[] {cell.reference, U.compareAndSetReference(cell, REFERENCE, null, "second"),
                U.compareAndExchangeReference(cell, REFERENCE, "second", "third"),
                U.getAndSetReference(cell, REFERENCE, "last"), U.getReferenceAcquire(cell, REFERENCE)};
    }

    /** Each store makes an old object the only holder of a young one. */
    static void storeYoung(Cell[] old, int number) {
        U.putReference(old[0], REFERENCE, new int[] {number});
        U.getAndSetReference(old[1], REFERENCE, new int[] {number});
        U.compareAndSetReference(old[2], REFERENCE, old[2].reference, new int[] {number});
    }

    static void oldToYoung() {
        Cell[] old = {new Cell(), new Cell(), new Cell()};
        for (int i = 0; i < 1000; i++) storeYoung(old, i);
        System.gc();
        storeYoung(old, -5);
        Check.churn(64);
        for (Cell cell : old) Check.eq(((int[]) cell.reference)[0], -5, "a young object in an old one");
    }

    public static void main(String[] args) {
        Tiers.agree("reads", VALUES.length, i -> reads(VALUES[i]));
        Tiers.agree("writes", VALUES.length, i -> writes(VALUES[i]));
        Tiers.agree("updates", VALUES.length, i -> updates(VALUES[i]));
        Tiers.agree("narrow updates", VALUES.length, i -> narrowUpdates(VALUES[i]));
        Tiers.give("references", i -> references(i == 0 ? "first" : null),
                new Object[] {"first", false, "first", "first", "last"},
                new Object[] {null, true, "second", "third", "last"});
        Tiers.give("allocateInstance", i -> ((Cell) U.allocateInstance(Cell.class)).number, 0);
        Tiers.give("an abstract class", i -> U.allocateInstance(Number.class), InstantiationException.class);
        oldToYoung();
        Check.passed();
    }
}
