// A frame that has passed on the head of an endless lazy sequence, or has moved past it, does not keep it.
// options: -Xmx32m
import java.util.function.ToLongFunction;

public class EndlessSequence {
    static final int LENGTH = 1_000_000;

    static final class Sequence {
        final long first;
        final long[] ballast = new long[8];
        private Sequence rest;

        Sequence(long first) { this.first = first; }

        Sequence rest() {
            if (rest == null) rest = new Sequence(first + 1);
            return rest;
        }
    }

    static long sum(Sequence sequence, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++, sequence = sequence.rest()) sum += sequence.first;
        return sum;
    }

    static long mixed(double scale, Sequence sequence, int count) { return (long) (scale * sum(sequence, count)); }

    static long passOn(Sequence sequence, int count) { return mixed(1, sequence, count); }

    static long through(ToLongFunction<Sequence> consumer) { return consumer.applyAsLong(new Sequence(0)); }

    static void checkAll(int count) {
        long expected = (long) count * (count - 1) / 2;
        Check.eq(sum(new Sequence(0), count), expected, "a direct call");
        Check.eq(passOn(new Sequence(0), count), expected, "calls in between");
        Check.eq(through(sequence -> sum(sequence, count)), expected, "a lambda");
    }

    public static void main(String[] args) {
        checkAll(LENGTH);
        for (int i = 0; i < 20_000; i++) checkAll(3);
        checkAll(LENGTH);
        Check.passed();
    }
}
