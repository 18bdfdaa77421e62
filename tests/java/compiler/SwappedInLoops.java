// Values that trade places around a loop, and that are read after it, while a frame moves up through the tiers.
// options: -Xbatch -XX:CompileThreshold=2000
public class SwappedInLoops {
    static long rotate(int rounds) {
        long a = 1, b = 20, c = 300, previous = -1;
        for (int i = 0; i < rounds; i++) {
            previous = a;
            a = b;
            b = c;
            c = previous;
        }
        return a * 1_000_000_000 + b * 1_000_000 + c * 1000 + previous;
    }

    static String swap(String one, String other, int rounds) {
        while (rounds-- > 0) {
            String held = one;
            one = other;
            other = held;
            Check.sink = new int[1];
        }
        return one.concat(other);
    }

    /** Each round leaves an inner loop for an outer one. A move between tiers at each would fill the stack. */
    static double nested(int rounds) {
        double total = 0;
        for (int i = 0; i < rounds; i++) {
            for (int j = 0; j < 3; j++) total += 0.25;
            for (int j = 0; j < 2; j++) total += 0.125;
        }
        return total;
    }

    public static void main(String[] args) {
        long[] byRemainder = {1_020_300_300L, 20_300_001_001L, 300_001_020_020L};
        Check.eq(rotate(300_001), byRemainder[1], "entered in the loop");
        for (int rounds = 1; rounds < 3000; rounds++) Check.eq(rotate(rounds), byRemainder[rounds % 3], "rotation");
        for (int rounds = 0; rounds < 3000; rounds++) Check.eq(swap("a", "b", rounds), rounds % 2 == 0 ? "ab" : "ba", "swap");
        Check.same(nested(3_000_000), 3_000_000, "nested loops");
        Check.passed();
    }
}
