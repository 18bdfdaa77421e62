// A loop over the preferred species is right for each length. tests/cache/vectors_test.sh looks at its code.
// options: --add-modules=jdk.incubator.vector
import jdk.incubator.vector.*;

public class PreferredSpecies {
    static final VectorSpecies<Float> S = FloatVector.SPECIES_PREFERRED;

    static float dot(float[] a, float[] b) {
        FloatVector sums = FloatVector.zero(S);
        int i = 0;
        for (; i < S.loopBound(a.length); i += S.length())
            sums = FloatVector.fromArray(S, a, i).fma(FloatVector.fromArray(S, b, i), sums);
        float sum = sums.reduceLanes(VectorOperators.ADD);
        for (; i < a.length; i++) sum += a[i] * b[i];
        return sum;
    }

    static float[] oneTo(int last) {
        float[] values = new float[last];
        for (int i = 0; i < last; i++) values[i] = i + 1;
        return values;
    }

    public static void main(String[] args) {
        for (int round = 0; round < 500; round++) {
            int length = round % 50;
            float[] values = oneTo(length);
            Check.same(dot(values, values), length * (length + 1) * (2 * length + 1) / 6, "a sum of squares");
        }
        Check.eq(S.vectorShape(), VectorShape.preferredShape(), "the shape");
        System.out.println("result " + S.length());
        Check.passed();
    }
}
