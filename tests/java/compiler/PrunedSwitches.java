// Cases that a switch had never taken when it was compiled, the default among them.
// options: -Xbatch -XX:CompileThreshold=200
public class PrunedSwitches {
    static final int WARM = 1000;
    static final int[] KEYS = {1, 2, 3, 4, 5, 0, 6, -1, 1000, Integer.MIN_VALUE, Integer.MAX_VALUE};
    static final int[] DENSE = {10, 10, 70, 40, -5, 0, 60, 1, -1000, Integer.MIN_VALUE, -Integer.MAX_VALUE};
    static final int[] SPARSE = {1, 0, 0, 0, 0, 0, 0, 2, 2, 3, 4};
    static int calls;

    @SuppressWarnings("fallthrough")
    static int dense(int key) {
        calls++;
        int extra = 0;
        switch (key) {
            case 1: case 2: return 10;
            case 3: extra = 30;
            case 4: return 40 + extra;
            case 6: return 60;
            case 5: default: return -key;
        }
    }

    static int sparse(int key) {
        calls++;
        return switch (key) {
            case 1 -> 1;
            case -1, 1000 -> 2;
            case Integer.MIN_VALUE -> 3;
            case Integer.MAX_VALUE -> 4;
            default -> 0;
        };
    }

    /** The first two have the same hash code. */
    static int named(String name) {
        return switch (name) {
            case "Aa" -> 1;
            case "BB" -> 2;
            case "other" -> 3;
            default -> 0;
        };
    }

    public static void main(String[] args) {
        for (int known = 1; known <= KEYS.length; known++) {
            for (int i = 0; i < WARM; i++) {
                int index = i % known;
                Check.eq(dense(KEYS[index]), DENSE[index], "dense");
                Check.eq(sparse(KEYS[index]), SPARSE[index], "sparse");
            }
        }
        Check.eq(calls, 2 * WARM * KEYS.length, "the code before a switch runs once");
        String[] names = {"C#", "Aa", "BB", "other"};
        for (int index : new int[] {1, 2, 0, 3}) {
            for (int i = 0; i < WARM; i++) Check.eq(named(names[index]), index, names[index]);
        }
        Check.passed();
    }
}
