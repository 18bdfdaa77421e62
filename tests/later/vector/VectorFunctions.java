// The mathematical functions are as exact as Math's, for each floating-point species.
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=10 -XX:CompileOnly=*Kernel*::*
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import jdk.incubator.vector.*;

public class VectorFunctions {
    static final Map<VectorOperators.Operator, DoubleBinaryOperator> FUNCTIONS = Map.of(
        VectorOperators.EXP, (a, b) -> StrictMath.exp(a),
        VectorOperators.LOG, (a, b) -> StrictMath.log(a),
        VectorOperators.SIN, (a, b) -> StrictMath.sin(a),
        VectorOperators.TANH, (a, b) -> StrictMath.tanh(a),
        VectorOperators.ATAN2, StrictMath::atan2,
        VectorOperators.HYPOT, StrictMath::hypot);

    /** The first vector is live across the function. */
    static final class FunctionKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final Object OP = Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at);
            Lanes.store(OP instanceof VectorOperators.Unary unary ? a.lanewise(unary)
                        : a.lanewise((VectorOperators.Binary) OP, S.fromArray(t.second, at)), t.results[0], at);
            Lanes.store(a, t.results[1], at);
        }
    }

    static void check(Trial t, DoubleBinaryOperator scalar) throws Exception {
        boolean hasFunction = t.count > 1 && t.species.vectorBitSize() <= VectorShape.S_Max_BIT.vectorBitSize();
        t.run(FunctionKernel.class, Check.RELEASE >= 25 && hasFunction);
        t.expectLanes(1, i -> t.a[i]);
        t.expectLanes(0, i -> {
            long exact = t.type.from(scalar.applyAsDouble(Lanes.asDouble(t.a[i]), Lanes.asDouble(t.b[i])));
            long got = t.type.get(t.results[0], i);
            boolean isNear = Double.isFinite(Lanes.asDouble(exact)) && Math.abs(t.type.toBits(got) - t.type.toBits(exact)) <= 3;
            return isNear ? got : exact;
        });
    }

    public static void main(String[] args) throws Exception {
        for (VectorSpecies<?> species : Trial.allSpecies())
            for (VectorOperators.Operator op : Trial.operators(VectorOperators.Operator.class).values())
                if (Lanes.of(species).isFloating() && FUNCTIONS.containsKey(op)) check(new Trial(species, op), FUNCTIONS.get(op));
        Check.passed();
    }
}
