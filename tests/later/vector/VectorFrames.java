// A frame that deoptimizes gets back its vectors, masks and shuffles, of each species.
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=10 -XX:CompileOnly=*Kernel*::*
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.function.LongBinaryOperator;
import jdk.incubator.vector.*;

public class VectorFrames {
    enum Surprise { NONE, NEW_BRANCH, NEW_TARGET, EXCEPTION }

    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 0));
    static final MethodHandle ZERO = SITE.dynamicInvoker();
    static final int PASSES = 5, SURPRISING_PASS = 2;
    static Surprise surprise;
    static int surprises;

    static void interrupt() {
        if (surprise == Surprise.EXCEPTION) throw new IllegalStateException();
        if (surprise == Surprise.NEW_TARGET) {
            SITE.setTarget(MethodHandles.constant(int.class, 0));
            surprises++;
            System.gc();
        }
    }

    static final class LoopKernel implements Trial.Kernel {
        static final VectorSpecies<Object> S = Trial.subject.species();
        static final Runnable[] INTERRUPTIONS = (Runnable[]) Trial.subject.operator();

        public void run(Trial t, int at) {
            Vector<Object> step = S.fromArray(t.first, at), sum = S.zero(), constant = S.broadcast(7);
            VectorMask<Object> m = VectorMask.fromArray(S, t.chosen, at);
            VectorShuffle<Object> turn = S.iotaShuffle(1, 1, true);
            try {
                for (int pass = (int) ZERO.invokeExact(); pass < PASSES; pass++) {
                    sum = sum.add(step, m);
                    m = m.not();
                    if (surprise == Surprise.NEW_BRANCH && pass == SURPRISING_PASS) surprises++;
                    INTERRUPTIONS[pass].run();
                }
            } catch (Throwable expected) {
                surprises++;
            }
            Lanes.store(sum, t.results[0], at);
            Lanes.store(constant.blend(step, m), t.results[1], at);
            Lanes.store(step.rearrange(turn), t.results[2], at);
        }
    }

    static void check(VectorSpecies<?> species, Surprise next) throws Exception {
        /* So many classes at one call are not inlined. */
        Runnable[] interruptions = {() -> {}, () -> {}, VectorFrames::interrupt, () -> {}, () -> {}};
        Trial t = new Trial(species, interruptions);
        surprise = Surprise.NONE;
        t.run(LoopKernel.class);
        surprise = next;
        surprises = 0;
        t.call(1);
        Check.eq(surprises, 1, "surprises");
        LongBinaryOperator add = ScalarOperators.binary("ADD", t.type);
        int passesOfFirst = next == Surprise.EXCEPTION ? SURPRISING_PASS + 1 : PASSES;
        t.expectLanes(0, i -> {
            long sum = 0;
            for (int pass = 0; pass < (i < t.count ? passesOfFirst : PASSES); pass++)
                sum = t.chosen[i] == (pass % 2 == 0) ? add.applyAsLong(sum, t.a[i]) : sum;
            return sum;
        });
        t.expectLanes(1, i -> t.chosen[i] ? t.type.from(7) : t.a[i]);
        t.expectLanes(2, i -> t.a[t.start(i) + (i + 1) % t.count]);
    }

    public static void main(String[] args) throws Exception {
        for (VectorSpecies<?> species : Trial.allSpecies()) {
            check(species, Surprise.NEW_BRANCH);
            check(species, Surprise.NEW_TARGET);
            check(species, Surprise.EXCEPTION);
        }
        Check.passed();
    }
}
