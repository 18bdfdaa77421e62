// Each lanewise operator does what scalar code does, for each species, with and without a mask.
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=10 -XX:CompileOnly=*Kernel*::*
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import jdk.incubator.vector.*;

public class LanewiseOperators {
    static final class UnaryKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final VectorOperators.Unary OP = (VectorOperators.Unary) Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at);
            Lanes.store(a.lanewise(OP), t.results[0], at);
            Lanes.store(a.lanewise(OP, VectorMask.fromArray(S, t.chosen, at)), t.results[1], at);
        }
    }

    static final class BinaryKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final VectorOperators.Binary OP = (VectorOperators.Binary) Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at);
            Lanes.store(a.lanewise(OP, S.fromArray(t.second, at)), t.results[0], at);
            Lanes.store(a.lanewise(OP, S.fromArray(t.third, at), VectorMask.fromArray(S, t.chosen, at)), t.results[1], at);
            Lanes.store(a.lanewise(OP, t.indices[at]), t.results[2], at);
        }
    }

    static final class TernaryKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final VectorOperators.Ternary OP = (VectorOperators.Ternary) Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at), b = S.fromArray(t.second, at), c = S.fromArray(t.third, at);
            Lanes.store(a.lanewise(OP, b, c), t.results[0], at);
            Lanes.store(a.lanewise(OP, b, c, VectorMask.fromArray(S, t.chosen, at)), t.results[1], at);
        }
    }

    static void unary(Trial t, LongUnaryOperator scalar) throws Exception {
        t.run(UnaryKernel.class);
        t.expectLanes(0, i -> scalar.applyAsLong(t.a[i]));
        t.expectLanes(1, i -> t.chosen[i] ? scalar.applyAsLong(t.a[i]) : t.a[i]);
    }

    static void binary(Trial t, LongBinaryOperator scalar, boolean divides) throws Exception {
        for (int i = 0; i < Trial.LENGTH; i++) {
            t.indices[i] = (byte) Trial.RANDOM.nextInt();
            if (divides && t.indices[i] == 0) t.indices[i] = -1;
            if (divides && t.b[i] == 0) t.b[i] = -1;
            if (divides && t.c[i] == 0) t.chosen[i] = false;
        }
        t.run(BinaryKernel.class);
        t.expectLanes(0, i -> scalar.applyAsLong(t.a[i], t.b[i]));
        t.expectLanes(1, i -> t.chosen[i] ? scalar.applyAsLong(t.a[i], t.c[i]) : t.a[i]);
        t.expectLanes(2, i -> scalar.applyAsLong(t.a[i], t.type.from(t.indices[t.start(i)])));
    }

    static void ternary(Trial t, ScalarOperators.Ternary scalar) throws Exception {
        t.run(TernaryKernel.class);
        t.expectLanes(0, i -> scalar.apply(t.a[i], t.b[i], t.c[i]));
        t.expectLanes(1, i -> t.chosen[i] ? scalar.apply(t.a[i], t.b[i], t.c[i]) : t.a[i]);
    }

    public static void main(String[] args) throws Exception {
        for (VectorSpecies<?> species : Trial.allSpecies()) {
            Lanes type = Lanes.of(species);
            for (var op : Trial.operators(VectorOperators.Unary.class).entrySet()) {
                LongUnaryOperator scalar = ScalarOperators.unary(op.getKey(), type);
                if (scalar != null) unary(new Trial(species, op.getValue()), scalar);
            }
            for (var op : Trial.operators(VectorOperators.Binary.class).entrySet()) {
                LongBinaryOperator scalar = ScalarOperators.binary(op.getKey(), type);
                boolean divides = op.getValue() == VectorOperators.DIV && !type.isFloating();
                if (scalar != null) binary(new Trial(species, op.getValue()), scalar, divides);
            }
            for (var op : Trial.operators(VectorOperators.Ternary.class).entrySet()) {
                ScalarOperators.Ternary scalar = ScalarOperators.ternary(op.getKey(), type);
                if (scalar != null) ternary(new Trial(species, op.getValue()), scalar);
            }
        }
        Check.passed();
    }
}
