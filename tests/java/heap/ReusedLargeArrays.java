// An array that takes the place of a dead one is all zeros, leaves its neighbours whole, and fits a heap that sizes change in.
// options: -Xmx24m
import java.util.Arrays;
import java.util.Random;

public class ReusedLargeArrays {
    static void churn(int seed) {
        Random random = new Random(seed);
        long[][] kept = new long[32][];
        for (int phase = 0; phase < 20; phase++) {
            int shortest = 250 + random.nextInt(9000);
            for (int i = 0; i < 300; i++) {
                long[] array = new long[shortest + random.nextInt(600)];
                Check.that(Arrays.equals(array, new long[array.length]), "zeros");
                Arrays.fill(array, array.length);
                Object[] references = new Object[array.length];
                Check.that(references[0] == null && references[array.length - 1] == null, "nulls");
                int place = random.nextInt(10 * kept.length);
                if (place < kept.length) kept[place] = array;
            }
            for (long[] array : kept)
                Check.that(array == null || Arrays.stream(array).allMatch(value -> value == array.length), "a survivor");
            if (phase % 7 == 0) System.gc();
        }
    }

    public static void main(String[] args) {
        Check.join(Check.start(2, ReusedLargeArrays::churn));
        Check.passed();
    }
}
