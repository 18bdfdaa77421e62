import java.lang.reflect.Array;
import java.util.Random;
import jdk.incubator.vector.*;

/** The types of lane. In scalar code a lane is a long: its value, or the bits of its value as a double. */
enum Lanes {
    BYTE(byte.class, 8), SHORT(short.class, 16), INT(int.class, 32), LONG(long.class, 64),
    FLOAT(float.class, 32), DOUBLE(double.class, 64);

    static final double[] ODD_DOUBLES = {0.0, -0.0, 1, -1, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
        Float.MIN_VALUE, Float.MAX_VALUE, Double.MIN_VALUE, 0x1p31, -0x1p31, 0x1p63, -0x1p63, 3e9, 200.7, -40000.5};

    final Class<?> type;
    final int bits;

    Lanes(Class<?> type, int bits) {
        this.type = type;
        this.bits = bits;
    }

    static Lanes of(VectorSpecies<?> species) { return valueOf(species.elementType().getName().toUpperCase()); }

    boolean isFloating() { return this == FLOAT || this == DOUBLE; }

    long lowest() { return -1L << bits - 1; }

    long unsigned(long lane) { return lane & -1L >>> -bits; }

    static double asDouble(long lane) { return Double.longBitsToDouble(lane); }

    /** These two are Java's casts. */
    long from(long value) {
        if (this == FLOAT) return from((double) (float) value);
        return this == DOUBLE ? from((double) value) : value << -bits >> -bits;
    }

    long from(double value) {
        if (isFloating()) return Double.doubleToLongBits(this == FLOAT ? (float) value : value);
        return from(this == LONG ? (long) value : (int) value);
    }

    long cast(Lanes source, long lane) { return source.isFloating() ? from(asDouble(lane)) : from(lane); }

    long toBits(long lane) { return this == FLOAT ? Float.floatToIntBits((float) asDouble(lane)) : lane; }

    long fromBits(long raw) {
        return this == FLOAT ? from(Float.intBitsToFloat((int) raw)) : this == DOUBLE ? from(asDouble(raw)) : from(raw);
    }

    /** About half are at the edges, or near 0. */
    long any(Random random) {
        if (isFloating())
            return from(random.nextBoolean() ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)] : random.nextGaussian() * 100);
        return from(random.nextBoolean() ? random.nextLong() : (random.nextBoolean() ? lowest() : 0) + random.nextInt(5) - 2);
    }

    Object array(long[] lanes) {
        Object array = Array.newInstance(type, lanes.length);
        for (int i = 0; i < lanes.length; i++) set(array, i, lanes[i]);
        return array;
    }

    static void set(Object array, int i, long lane) {
        if (array instanceof byte[] bytes) bytes[i] = (byte) lane;
        else if (array instanceof short[] shorts) shorts[i] = (short) lane;
        else if (array instanceof int[] ints) ints[i] = (int) lane;
        else if (array instanceof long[] longs) longs[i] = lane;
        else if (array instanceof float[] floats) floats[i] = (float) asDouble(lane);
        else ((double[]) array)[i] = asDouble(lane);
    }

    long get(Object array, int i) { return isFloating() ? from(Array.getDouble(array, i)) : Array.getLong(array, i); }

    static void store(Vector<?> vector, Object array, int at) {
        if (vector instanceof ByteVector v) v.intoArray((byte[]) array, at);
        else if (vector instanceof ShortVector v) v.intoArray((short[]) array, at);
        else if (vector instanceof IntVector v) v.intoArray((int[]) array, at);
        else if (vector instanceof LongVector v) v.intoArray((long[]) array, at);
        else if (vector instanceof FloatVector v) v.intoArray((float[]) array, at);
        else ((DoubleVector) vector).intoArray((double[]) array, at);
    }
}
