import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/** Walks an endless memoizing sequence that is mapped from another. Argument: SECONDS. */
public class LazySequence extends Workload {
    static final class Sequence {
        final long first;
        private Supplier<Sequence> maker;
        private Sequence rest;

        Sequence(long first, Supplier<Sequence> maker) {
            this.first = first;
            this.maker = maker;
        }

        Sequence rest() {
            if (maker != null) {
                rest = maker.get();
                maker = null;
            }
            return rest;
        }

        Sequence map(LongUnaryOperator function) {
            return new Sequence(function.applyAsLong(first), () -> rest().map(function));
        }
    }

    static Sequence from(long first) {
        return new Sequence(first, () -> from(first + 1));
    }

    private Sequence place = from(0).map(n -> 2 * n);

    @Override
    Runnable newStep(int threadNumber) {
        return () -> {
            long before = place.first;
            for (int i = 0; i < 1000; i++) place = place.rest();
            require(place.first == before + 2000);
        };
    }

    public static void main(String[] args) throws Exception {
        new LazySequence().measure(1, Double.parseDouble(args[0]));
    }
}
