// options: --add-modules=jdk.incubator.vector
import java.util.Random;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Dot products of floats with the Vector API, as they are commonly written, on arrays of several lengths. */
public class DotProduct {
    static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;

    static float tail(float[] a, float[] b, int from) {
        float sum = 0;
        for (int i = from; i < a.length; i++) sum += a[i] * b[i];
        return sum;
    }

    static float plain(float[] a, float[] b) {
        FloatVector sum = FloatVector.zero(SPECIES);
        int i = 0;
        for (; i < SPECIES.loopBound(a.length); i += SPECIES.length())
            sum = FloatVector.fromArray(SPECIES, a, i).fma(FloatVector.fromArray(SPECIES, b, i), sum);
        return sum.reduceLanes(VectorOperators.ADD) + tail(a, b, i);
    }

    static float withTwoSums(float[] a, float[] b) {
        FloatVector even = FloatVector.zero(SPECIES), odd = even;
        int i = 0, step = SPECIES.length();
        for (; i <= a.length - 2 * step; i += 2 * step) {
            even = even.add(FloatVector.fromArray(SPECIES, a, i).mul(FloatVector.fromArray(SPECIES, b, i)));
            odd = odd.add(FloatVector.fromArray(SPECIES, a, i + step).mul(FloatVector.fromArray(SPECIES, b, i + step)));
        }
        return even.add(odd).reduceLanes(VectorOperators.ADD) + tail(a, b, i);
    }

    static float[] smallWholeNumbers(Random random, int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) values[i] = random.nextInt(9) - 4;
        return values;
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        for (int length : new int[] {1000, 100, 100_000}) {
            float[] a = smallWholeNumbers(random, length), b = smallWholeNumbers(random, length);
            long expected = (long) tail(a, b, 0);
            Timing.measure("Dot product of " + length + " floats", expected, () -> (long) plain(a, b));
            Timing.measure("Dot product of " + length + " floats, two sums", expected, () -> (long) withTwoSums(a, b));
        }
    }
}
