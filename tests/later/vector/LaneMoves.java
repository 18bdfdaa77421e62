// Single lanes, shuffles, and masked and indexed loads and stores do what scalar code does, for each species.
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=10 -XX:CompileOnly=*Kernel*::*
import java.util.Arrays;
import jdk.incubator.vector.*;

@SuppressWarnings("unchecked")
public class LaneMoves {
    static final class SingleLaneKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final int LAST = S.length() - 1, MIDDLE = LAST / 2;

        static Vector<?> lastInMiddle(Vector<?> a) {
            if (a instanceof ByteVector v) return v.withLane(MIDDLE, v.lane(LAST));
            if (a instanceof ShortVector v) return v.withLane(MIDDLE, v.lane(LAST));
            if (a instanceof IntVector v) return v.withLane(MIDDLE, v.lane(LAST));
            if (a instanceof LongVector v) return v.withLane(MIDDLE, v.lane(LAST));
            if (a instanceof FloatVector v) return v.withLane(MIDDLE, v.lane(LAST));
            return ((DoubleVector) a).withLane(MIDDLE, ((DoubleVector) a).lane(LAST));
        }

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at);
            Lanes.store(lastInMiddle(a), t.results[0], at);
            Lanes.store(a.addIndex(-1), t.results[1], at);
        }
    }

    static final class ShuffleKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final VectorShuffle<Object>[] SHUFFLES = (VectorShuffle<Object>[]) Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at);
            VectorShuffle<Object> shuffle = SHUFFLES[at];
            Lanes.store(a.rearrange(shuffle), t.results[0], at);
            Lanes.store(a.rearrange(shuffle, VectorMask.fromArray(S, t.chosen, at)), t.results[1], at);
            Lanes.store(shuffle.toVector(), t.results[2], at);
            Lanes.store(S.iotaShuffle(t.indices[at], 3, true).toVector(), t.results[3], at);
        }
    }

    static final class SelectKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at), indices = S.fromArray(t.second, at);
            Lanes.store(indices.selectFrom(a), t.results[0], at);
            Lanes.store(indices.selectFrom(a, VectorMask.fromArray(S, t.chosen, at)), t.results[1], at);
            Lanes.store(a.slice(t.indices[at], S.fromArray(t.third, at)), t.results[2], at);
            Lanes.store(S.iotaShuffle(t.indices[at], -1, false).toVector(), t.results[3], at);
        }
    }

    static final class ToShuffleKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();

        public void run(Trial t, int at) { Lanes.store(S.fromArray(t.first, at).toShuffle().toVector(), t.results[0], at); }
    }

    /** The last vector reaches past the end of both arrays. */
    static final class MaskedCopyKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();

        static void copy(VectorSpecies s, Object from, Object to, int at, VectorMask m, VectorMask stored) {
            Class<?> type = s.elementType();
            if (type == byte.class) ByteVector.fromArray(s, (byte[]) from, at, m).intoArray((byte[]) to, at, stored);
            if (type == short.class) ShortVector.fromArray(s, (short[]) from, at, m).intoArray((short[]) to, at, stored);
            if (type == int.class) IntVector.fromArray(s, (int[]) from, at, m).intoArray((int[]) to, at, stored);
            if (type == long.class) LongVector.fromArray(s, (long[]) from, at, m).intoArray((long[]) to, at, stored);
            if (type == float.class) FloatVector.fromArray(s, (float[]) from, at, m).intoArray((float[]) to, at, stored);
            if (type == double.class) DoubleVector.fromArray(s, (double[]) from, at, m).intoArray((double[]) to, at, stored);
        }

        public void run(Trial t, int at) {
            VectorMask<Object> m = VectorMask.fromArray(S, t.chosen, at), inside = S.indexInRange(at + 1, Trial.LENGTH);
            Lanes.store(S.fromArray(t.second, at), t.results[0], at);
            copy(S, t.first, t.results[0], at, S.maskAll(true), m);
            Lanes.store(S.fromArray(t.second, at), t.results[1], at);
            copy(S, t.first, t.results[1], at, m, S.maskAll(true));
            copy(S, t.first, t.results[2], at + 1, inside, inside);
        }
    }

    static final class IndexedCopyKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();

        static void copy(VectorSpecies s, Object from, Object to, int[] map, int at, VectorMask m) {
            Class<?> type = s.elementType();
            if (type == int.class) IntVector.fromArray(s, (int[]) from, 1, map, at).intoArray((int[]) to, 1, map, at, m);
            if (type == long.class) LongVector.fromArray(s, (long[]) from, 1, map, at, m).intoArray((long[]) to, 1, map, at);
            if (type == float.class) FloatVector.fromArray(s, (float[]) from, 1, map, at, m).intoArray((float[]) to, 1, map, at);
            if (type == double.class) DoubleVector.fromArray(s, (double[]) from, 1, map, at).intoArray((double[]) to, 1, map, at, m);
        }

        public void run(Trial t, int at) {
            copy(S, t.first, t.results[0], t.indices, at, S.maskAll(true));
            if (Check.RELEASE > 17) copy(S, t.first, t.results[1], t.indices, at, VectorMask.fromArray(S, t.chosen, at));
        }
    }

    static void singleLanes(Trial t) throws Exception {
        t.run(SingleLaneKernel.class);
        t.expectLanes(0, i -> i % t.count == (t.count - 1) / 2 ? t.a[t.start(i) + t.count - 1] : t.a[i]);
        var multiply = ScalarOperators.binary("MUL", t.type);
        var add = ScalarOperators.binary("ADD", t.type);
        t.expectLanes(1, i -> add.applyAsLong(t.a[i], multiply.applyAsLong(t.type.from(i % t.count), t.type.from(-1))));
    }

    static void shuffles(VectorSpecies<?> species) throws Exception {
        VectorShuffle<?>[] shuffles = new VectorShuffle<?>[Trial.LENGTH];
        Trial t = new Trial(species, shuffles);
        Arrays.setAll(t.indices, i -> Trial.RANDOM.nextInt(t.count));
        for (int at = 0; at < Trial.LENGTH; at += t.count) shuffles[at] = VectorShuffle.fromArray(species, t.indices, at);
        t.run(ShuffleKernel.class);
        t.expectLanes(0, i -> t.a[t.start(i) + t.indices[i]]);
        t.expectLanes(1, i -> t.chosen[i] ? t.a[t.start(i) + t.indices[i]] : 0);
        t.expectLanes(2, i -> t.type.from(t.indices[i]));
        t.expectLanes(3, i -> t.type.from((t.indices[t.start(i)] + 3 * i) % t.count));
    }

    static void selections(Trial t) throws Exception {
        Arrays.setAll(t.indices, i -> Trial.RANDOM.nextInt(t.count));
        Arrays.setAll(t.b, i -> t.type.from(t.indices[i]));
        t.run(SelectKernel.class, Check.RELEASE >= 25);
        t.expectLanes(0, i -> t.a[t.start(i) + t.indices[i]]);
        t.expectLanes(1, i -> t.chosen[i] ? t.a[t.start(i) + t.indices[i]] : 0);
        t.expectLanes(2, i -> {
            int source = i + t.indices[t.start(i)];
            return t.start(source) == t.start(i) ? t.a[source] : t.c[source - t.count];
        });
        t.expectLanes(3, i -> t.type.from(t.indices[t.start(i)] - i % t.count));
    }

    /** An index that is out of range becomes negative. JDK 25 keeps all the bits of a long. */
    static void wildIndices(Trial t) throws Exception {
        t.run(ToShuffleKernel.class);
        Lanes indexType = Check.RELEASE >= 25 && t.type.bits == 64 ? Lanes.LONG : Lanes.INT;
        t.expectLanes(0, i -> {
            long index = indexType.cast(t.type, t.a[i]), wrapped = index & t.count - 1;
            return t.type.from(wrapped == index ? index : wrapped - t.count);
        });
    }

    static void maskedCopies(Trial t) throws Exception {
        t.run(MaskedCopyKernel.class, Check.RELEASE > 17);
        t.expectLanes(0, i -> t.chosen[i] ? t.a[i] : t.b[i]);
        t.expectLanes(1, i -> t.chosen[i] ? t.a[i] : 0);
        t.expectLanes(2, i -> i > 0 ? t.a[i] : 0);
    }

    /** Lane i names element 5i, counted around the array. */
    static void indexedCopies(Trial t) throws Exception {
        int[] lanes = new int[Trial.LENGTH];
        for (int i = 0; i < Trial.LENGTH; i++) {
            lanes[5 * i % Trial.LENGTH] = i;
            t.indices[i] = 5 * i % Trial.LENGTH - 1;
        }
        t.run(IndexedCopyKernel.class);
        t.expectLanes(0, i -> t.a[i]);
        if (Check.RELEASE > 17) t.expectLanes(1, i -> t.chosen[lanes[i]] ? t.a[i] : 0);
    }

    public static void main(String[] args) throws Exception {
        for (VectorSpecies<?> species : Trial.allSpecies()) {
            singleLanes(new Trial(species, "single lanes"));
            shuffles(species);
            selections(new Trial(species, "selections"));
            wildIndices(new Trial(species, "wild indices"));
            maskedCopies(new Trial(species, "masked copies"));
            if (species.elementSize() >= 32) indexedCopies(new Trial(species, "indexed copies"));
        }
        Check.passed();
    }
}
