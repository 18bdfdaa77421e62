// Casts, zero extensions and reinterpretations between species do what scalar code does.
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=10 -XX:CompileOnly=*Kernel*::*
import static jdk.incubator.vector.VectorOperators.*;

import java.util.List;
import java.util.function.LongUnaryOperator;
import jdk.incubator.vector.*;

public class LaneConversions {
    /** JDK 17's library throws at these. */
    static final List<Conversion<?, ?>> ZERO_EXTENSIONS = Check.RELEASE == 17 ? List.of()
        : List.of(ZERO_EXTEND_B2S, ZERO_EXTEND_B2I, ZERO_EXTEND_B2L, ZERO_EXTEND_S2I, ZERO_EXTEND_S2L, ZERO_EXTEND_I2L);

    /** With no conversion, the bits are kept. */
    record Target(Conversion<Object, Object> conversion, VectorSpecies<Object> species, Object lanes) {}

    static final class ConvertKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final Target TO = (Target) Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at);
            Lanes.store(TO.conversion() == null ? a.reinterpretShape(TO.species(), 0) : a.convertShape(TO.conversion(), TO.species(), 0),
                        TO.lanes(), at / S.length() * TO.species().length());
        }
    }

    /** `lane` is given where the source vector starts, and which lane of the result is wanted. */
    interface Expected { long lane(Trial t, int start, int lane); }

    @SuppressWarnings("unchecked")
    static void check(VectorSpecies<?> from, VectorSpecies<?> to, Conversion<?, ?> conversion, Expected expected) throws Exception {
        Lanes type = Lanes.of(to);
        int length = Trial.LENGTH / from.length() * to.length();
        Object lanes = java.lang.reflect.Array.newInstance(type.type, length);
        Trial t = new Trial(from, new Target((Conversion<Object, Object>) conversion, (VectorSpecies<Object>) to, lanes));
        t.run(ConvertKernel.class);
        for (int i = 0; i < length; i++)
            t.compare("lane", i, type.get(lanes, i), expected.lane(t, i / to.length() * t.count, i % to.length()));
    }

    static Expected eachLane(LongUnaryOperator scalar) {
        return (t, start, lane) -> lane < t.count ? scalar.applyAsLong(t.a[start + lane]) : 0;
    }

    static long sameBits(Trial t, Lanes type, int start, int lane) {
        long bits = 0;
        for (int shift = 0; shift < type.bits; shift += 8) {
            int bit = lane * type.bits + shift, source = bit / t.type.bits;
            if (source < t.count) bits |= (t.type.toBits(t.a[start + source]) >> bit % t.type.bits & 0xff) << shift;
        }
        return type.fromBits(bits);
    }

    /** Each species goes to each type of lane, in a shape that the seed picks. */
    public static void main(String[] args) throws Exception {
        for (VectorSpecies<?> from : Trial.allSpecies()) {
            Lanes source = Lanes.of(from);
            for (Lanes type : Lanes.values()) {
                VectorSpecies<?> to = VectorSpecies.of(type.type, VectorShape.values()[Trial.RANDOM.nextInt(5)]);
                check(from, to, Conversion.ofCast(source.type, type.type), eachLane(lane -> type.cast(source, lane)));
                check(from, to, null, (t, start, lane) -> sameBits(t, type, start, lane));
                for (Conversion<?, ?> extension : ZERO_EXTENSIONS)
                    if (extension.domainType() == source.type && extension.rangeType() == type.type)
                        check(from, to, extension, eachLane(source::unsigned));
            }
        }
        Check.passed();
    }
}
