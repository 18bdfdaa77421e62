// Compression, and loads and stores in segments, do what scalar code does, for each species.
// since: 21
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=10 -XX:CompileOnly=*Kernel*::*
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import jdk.incubator.vector.*;

public class LaterLaneMoves {
    static final class CompressKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();

        public void run(Trial t, int at) {
            VectorMask<Object> m = VectorMask.fromArray(S, t.chosen, at);
            Lanes.store(S.fromArray(t.first, at).compress(m), t.results[0], at);
        }
    }

    /** At an odd address. */
    static final class SegmentKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final MemorySegment SEGMENT = (MemorySegment) Trial.subject.operator();

        public void run(Trial t, int at) {
            long offset = 1 + at * S.elementSize() / 8;
            S.fromArray(t.first, at).intoMemorySegment(SEGMENT, offset, ByteOrder.LITTLE_ENDIAN);
            S.fromArray(t.second, at).intoMemorySegment(SEGMENT, offset, ByteOrder.LITTLE_ENDIAN, VectorMask.fromArray(S, t.chosen, at));
            Lanes.store(S.fromMemorySegment(SEGMENT, offset, ByteOrder.LITTLE_ENDIAN), t.results[0], at);
        }
    }

    static void compress(Trial t) throws Exception {
        t.run(CompressKernel.class);
        t.expectLanes(0, i -> IntStream.range(t.start(i), t.start(i) + t.count).filter(lane -> t.chosen[lane])
            .mapToLong(lane -> t.a[lane]).skip(i % t.count).findFirst().orElse(0));
    }

    static void segment(VectorSpecies<?> species, MemorySegment segment) throws Exception {
        Trial t = new Trial(species, segment);
        t.run(SegmentKernel.class);
        t.expectLanes(0, i -> t.chosen[i] ? t.b[i] : t.a[i]);
    }

    public static void main(String[] args) throws Exception {
        for (VectorSpecies<?> species : Trial.allSpecies()) {
            compress(new Trial(species, "compress"));
            int size = 1 + Trial.LENGTH * species.elementSize() / 8;
            segment(species, MemorySegment.ofArray(new byte[size]));
            try (Arena arena = Arena.ofConfined()) {
                segment(species, arena.allocate(size));
            }
        }
        Check.passed();
    }
}
