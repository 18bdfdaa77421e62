// options: --add-modules=jdk.incubator.vector
import static jdk.incubator.vector.VectorOperators.*;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import jdk.incubator.vector.*;

/** Other common uses of the Vector API, each on about 4,000 elements. */
public class VectorKernels {
    static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    static final VectorShuffle<Integer> BACKWARDS = VectorShuffle.fromOp(INTS, i -> INTS.length() - 1 - i);
    static final int LENGTH = 4096;

    static int indexOf(byte[] text, byte wanted) {
        for (int i = 0; i < BYTES.loopBound(text.length); i += BYTES.length()) {
            VectorMask<Byte> found = ByteVector.fromArray(BYTES, text, i).eq(wanted);
            if (found.anyTrue()) return i + found.firstTrue();
        }
        return -1;
    }

    static int maskedAdd(int[] a, int[] b, int[] sums) {
        for (int i = 0; i < sums.length; i += INTS.length()) {
            VectorMask<Integer> inside = INTS.indexInRange(i, sums.length);
            IntVector.fromArray(INTS, a, i, inside).add(IntVector.fromArray(INTS, b, i, inside)).intoArray(sums, i, inside);
        }
        return sums[sums.length - 1];
    }

    static int saxpy(int factor, int[] x, int[] y, int[] result) {
        for (int i = 0; i < INTS.loopBound(x.length); i += INTS.length())
            IntVector.fromArray(INTS, x, i).mul(factor).add(IntVector.fromArray(INTS, y, i)).intoArray(result, i);
        return result[x.length - 1];
    }

    static long spread(double[] values) {
        DoubleVector low = DoubleVector.broadcast(DOUBLES, Double.POSITIVE_INFINITY), high = low.neg();
        for (int i = 0; i < DOUBLES.loopBound(values.length); i += DOUBLES.length()) {
            DoubleVector next = DoubleVector.fromArray(DOUBLES, values, i);
            low = low.min(next);
            high = high.max(next);
        }
        return (long) (high.reduceLanes(MAX) - low.reduceLanes(MIN));
    }

    static long leakyRectify(float[] values, float[] result) {
        for (int i = 0; i < FLOATS.loopBound(values.length); i += FLOATS.length()) {
            FloatVector next = FloatVector.fromArray(FLOATS, values, i);
            next.blend(next.mul(0.5f), next.lt(0)).intoArray(result, i);
        }
        return (long) result[values.length - 1];
    }

    static int widenedSum(byte[] values) {
        IntVector sum = IntVector.zero(IntVector.SPECIES_256);
        for (int i = 0; i < values.length; i += 8)
            sum = sum.add(ByteVector.fromArray(ByteVector.SPECIES_64, values, i).convertShape(B2I, IntVector.SPECIES_256, 0));
        return sum.reduceLanes(ADD);
    }

    static int reverse(int[] values, int[] result) {
        for (int i = 0; i < values.length; i += INTS.length())
            IntVector.fromArray(INTS, values, i).rearrange(BACKWARDS).intoArray(result, values.length - INTS.length() - i);
        return result[0];
    }

    static int segmentSum(MemorySegment values) {
        IntVector sum = IntVector.zero(INTS);
        for (long at = 0; at < values.byteSize(); at += INTS.vectorByteSize())
            sum = sum.add(IntVector.fromMemorySegment(INTS, values, at, ByteOrder.nativeOrder()));
        return sum.reduceLanes(ADD);
    }

    static long exponentials(double[] values, double[] result) {
        for (int i = 0; i < values.length; i += DOUBLES.length())
            DoubleVector.fromArray(DOUBLES, values, i).mul(0.001).lanewise(EXP).intoArray(result, i);
        return Math.round(result[0] * 1000);
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        int last = LENGTH - 1;
        int[] x = random.ints(LENGTH, -1000, 1000).toArray(), y = random.ints(LENGTH).toArray();
        int[] ints = new int[LENGTH], fewerInts = new int[LENGTH - 5];
        double[] doubles = Arrays.stream(x).asDoubleStream().toArray(), moreDoubles = new double[LENGTH];
        float[] floats = new float[LENGTH], moreFloats = new float[LENGTH];
        for (int i = 0; i < LENGTH; i++) floats[i] = x[i];
        byte[] text = new byte[LENGTH];
        text[last] = 7;
        MemorySegment segment = Arena.global().allocateFrom(ValueLayout.JAVA_INT, x);
        var range = Arrays.stream(x).summaryStatistics();

        Timing.measure("Byte search", last, () -> indexOf(text, (byte) 7));
        Timing.measure("Masked add", x[last - 5] + y[last - 5], () -> maskedAdd(x, y, fewerInts));
        Timing.measure("Int saxpy", 3 * x[last] + y[last], () -> saxpy(3, x, y, ints));
        Timing.measure("Minimum and maximum", range.getMax() - range.getMin(), () -> spread(doubles));
        Timing.measure("Blend", x[last] < 0 ? x[last] / 2 : x[last], () -> leakyRectify(floats, moreFloats));
        Timing.measure("Widening sum", 7, () -> widenedSum(text));
        Timing.measure("Reversal by a shuffle", x[last], () -> reverse(x, ints));
        Timing.measure("Sum of a segment", range.getSum(), () -> segmentSum(segment));
        Timing.measure("Exponentials", Math.round(Math.exp(x[0] * 0.001) * 1000), () -> exponentials(doubles, moreDoubles));
    }
}
