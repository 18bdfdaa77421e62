// From JDK 25 on, an index that is out of range wraps around.
// since: 25
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=10 -XX:CompileOnly=*Kernel*::*
import java.util.Arrays;
import jdk.incubator.vector.*;

public class WrappingIndices {
    static final class WrapKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();

        public void run(Trial t, int at) {
            Vector<Object> a = S.fromArray(t.first, at), indices = S.fromArray(t.second, at), c = S.fromArray(t.third, at);
            Lanes.store(indices.selectFrom(a), t.results[0], at);
            Lanes.store(a.rearrange(indices.toShuffle()), t.results[1], at);
            Lanes.store(indices.selectFrom(a, c), t.results[2], at);
        }
    }

    public static void main(String[] args) throws Exception {
        for (VectorSpecies<?> species : Trial.allSpecies()) {
            Trial t = new Trial(species, "wrapping");
            Arrays.setAll(t.indices, i -> (byte) Trial.RANDOM.nextInt());
            Arrays.setAll(t.b, i -> t.type.from(t.indices[i]));
            t.run(WrapKernel.class);
            t.expectLanes(0, i -> t.a[t.start(i) + Math.floorMod(t.indices[i], t.count)]);
            t.expectLanes(1, i -> t.a[t.start(i) + Math.floorMod(t.indices[i], t.count)]);
            t.expectLanes(2, i -> (Math.floorMod(t.indices[i], 2 * t.count) < t.count ? t.a : t.c)[t.start(i) + Math.floorMod(t.indices[i], t.count)]);
        }
        Check.passed();
    }
}
