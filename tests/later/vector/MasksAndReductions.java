// Comparisons, blends, the operations of masks, and reductions do what scalar code does, for each species.
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=10 -XX:CompileOnly=*Kernel*::*
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import jdk.incubator.vector.*;

public class MasksAndReductions {
    static final class CompareKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final VectorOperators.Comparison OP = (VectorOperators.Comparison) Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at), b = S.fromArray(t.second, at), c = S.fromArray(t.third, at);
            Lanes.store(c.blend(a, a.compare(OP, b)), t.results[0], at);
            Lanes.store(c.blend(a, a.compare(OP, b, VectorMask.fromArray(S, t.chosen, at))), t.results[1], at);
        }
    }

    static final class MaskKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();

        public void run(Trial t, int at) {
            VectorMask<Object> m = VectorMask.fromArray(S, t.chosen, at);
            t.numbers[0][at] = m.trueCount();
            t.numbers[1][at] = m.firstTrue();
            t.numbers[2][at] = m.lastTrue();
            t.numbers[3][at] = (m.anyTrue() ? 1 : 0) + (m.allTrue() ? 2 : 0);
            VectorMask<Object> less = S.fromArray(t.first, at).lt(S.fromArray(t.second, at));
            Lanes.store(m.and(less).toVector(), t.results[0], at);
            Lanes.store(m.or(less).toVector(), t.results[1], at);
            Lanes.store(m.eq(less).toVector(), t.results[2], at);
            Lanes.store(m.not().toVector(), t.results[3], at);
            Lanes.store(S.maskAll(t.chosen[at]).toVector(), t.results[4], at);
            Lanes.store(S.indexInRange(t.indices[at], S.length() + 1).toVector(), t.results[5], at);
        }
    }

    static final class MaskBitsKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final boolean[] COPIED = (boolean[]) Trial.subject.operator();

        public void run(Trial t, int at) {
            VectorMask<Object> m = VectorMask.fromArray(S, t.chosen, at);
            t.numbers[0][at] = m.toLong();
            t.numbers[1][at] = m.laneIsSet(t.indices[at]) ? 1 : 0;
            m.intoArray(COPIED, at);
            Lanes.store(VectorMask.fromLong(S, t.c[at]).toVector(), t.results[0], at);
        }
    }

    static final class ReduceKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final VectorOperators.Associative OP = (VectorOperators.Associative) Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at);
            VectorMask<Object> m = VectorMask.fromArray(S, t.chosen, at);
            if ((Object) a instanceof FloatVector floats) {
                t.numbers[0][at] = Double.doubleToLongBits(floats.reduceLanes(OP));
                t.numbers[1][at] = Double.doubleToLongBits(floats.reduceLanes(OP, m.check(float.class)));
            } else if ((Object) a instanceof DoubleVector doubles) {
                t.numbers[0][at] = Double.doubleToLongBits(doubles.reduceLanes(OP));
                t.numbers[1][at] = Double.doubleToLongBits(doubles.reduceLanes(OP, m.check(double.class)));
            } else {
                t.numbers[0][at] = a.reduceLanesToLong(OP);
                t.numbers[1][at] = a.reduceLanesToLong(OP, m);
            }
        }
    }

    static void compare(Trial t, ScalarOperators.Comparison scalar) throws Exception {
        t.run(CompareKernel.class);
        t.expectLanes(0, i -> scalar.holds(t.a[i], t.b[i]) ? t.a[i] : t.c[i]);
        t.expectLanes(1, i -> scalar.holds(t.a[i], t.b[i]) && t.chosen[i] ? t.a[i] : t.c[i]);
    }

    static void expectMask(Trial t, int result, IntPredicate lane) {
        t.expectLanes(result, i -> t.type.from(lane.test(i) ? -1 : 0));
    }

    /** With `filler` in the whole of the first vector. */
    static void masks(Trial t, boolean filler) throws Exception {
        Arrays.fill(t.chosen, 0, t.count, filler);
        Arrays.setAll(t.indices, i -> Trial.RANDOM.nextInt(3 * t.count) - t.count);
        t.run(MaskKernel.class);
        t.expectNumbers(0, at -> Long.bitCount(t.bits(at, i -> t.chosen[i])));
        t.expectNumbers(1, at -> Math.min(t.count, Long.numberOfTrailingZeros(t.bits(at, i -> t.chosen[i]))));
        t.expectNumbers(2, at -> 63 - Long.numberOfLeadingZeros(t.bits(at, i -> t.chosen[i])));
        t.expectNumbers(3, at -> (t.bits(at, i -> t.chosen[i]) != 0 ? 1 : 0) + (t.bits(at, i -> !t.chosen[i]) == 0 ? 2 : 0));
        ScalarOperators.Comparison less = ScalarOperators.comparison("LT", t.type);
        expectMask(t, 0, i -> t.chosen[i] && less.holds(t.a[i], t.b[i]));
        expectMask(t, 1, i -> t.chosen[i] || less.holds(t.a[i], t.b[i]));
        expectMask(t, 2, i -> t.chosen[i] == less.holds(t.a[i], t.b[i]));
        expectMask(t, 3, i -> !t.chosen[i]);
        expectMask(t, 4, i -> t.chosen[t.start(i)]);
        expectMask(t, 5, i -> Integer.compareUnsigned(t.indices[t.start(i)] + i % t.count, t.count) <= 0);
    }

    static void maskBits(VectorSpecies<?> species) throws Exception {
        boolean[] copied = new boolean[Trial.LENGTH];
        Trial t = new Trial(species, copied);
        Arrays.setAll(t.indices, i -> Trial.RANDOM.nextInt(t.count));
        t.run(MaskBitsKernel.class, Check.RELEASE > 17);
        t.expectNumbers(0, at -> t.bits(at, i -> t.chosen[i]));
        t.expectNumbers(1, at -> t.chosen[at + t.indices[at]] ? 1 : 0);
        Check.that(Arrays.equals(copied, t.chosen), "a stored mask of " + species);
        expectMask(t, 0, i -> (t.c[t.start(i)] >> i % t.count & 1) != 0);
    }

    static long folded(Trial t, int at, LongBinaryOperator scalar, long value, boolean isMasked) {
        for (int i = at; i < at + t.count; i++) value = !isMasked || t.chosen[i] ? scalar.applyAsLong(value, t.a[i]) : value;
        return value;
    }

    /** The order of a sum or a product is open, so their lanes are such that no order rounds. */
    static void reduce(Trial t, String name, LongBinaryOperator scalar, long identity) throws Exception {
        double[] exact = {1, -1, 2, 0.5, -4, 1, -1, 0.25};
        for (int i = 0; t.type.isFloating() && i < Trial.LENGTH; i++) {
            if (name.equals("ADD") || name.equals("MUL")) t.a[i] = t.type.from(exact[Trial.RANDOM.nextInt(exact.length)]);
            if (i < 2 * t.count) t.a[i] = t.type.from(i < t.count || Trial.RANDOM.nextBoolean() ? -0.0 : 0.0);
        }
        for (int i = 0; name.equals("MUL") && !t.type.isFloating() && i < Trial.LENGTH; i++) t.a[i] |= 1;
        Arrays.fill(t.chosen, Trial.LENGTH - t.count, Trial.LENGTH, false);
        t.run(ReduceKernel.class);
        t.expectNumbers(0, at -> folded(t, at, scalar, identity, false));
        t.expectNumbers(1, at -> folded(t, at, scalar, identity, true));
    }

    public static void main(String[] args) throws Exception {
        for (VectorSpecies<?> species : Trial.allSpecies()) {
            Lanes type = Lanes.of(species);
            for (var op : Trial.operators(VectorOperators.Comparison.class).entrySet()) {
                ScalarOperators.Comparison scalar = ScalarOperators.comparison(op.getKey(), type);
                if (scalar != null) compare(new Trial(species, op.getValue()), scalar);
            }
            masks(new Trial(species, "masks"), false);
            masks(new Trial(species, "masks"), true);
            maskBits(species);
            for (var op : Trial.operators(VectorOperators.Associative.class).entrySet()) {
                LongBinaryOperator scalar = ScalarOperators.binary(op.getKey(), type);
                Long identity = ScalarOperators.identity(op.getKey(), type);
                if (scalar != null && identity != null) reduce(new Trial(species, op.getValue()), op.getKey(), scalar, identity);
            }
        }
        Check.passed();
    }
}
