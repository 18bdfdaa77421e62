// Switches at the ends of the range, with holes, and with cases that share the default, in every tier.
// options: -Xbatch -XX:CompileThreshold=2000
public class SwitchKeys {
    static int sparse(int key) {
        switch (key) {
            case Integer.MIN_VALUE: return 1;
            case Integer.MIN_VALUE + 1: return 2;
            case -1: return 3;
            case 0: return 4;
            case 2: return 5;
            case 1000: return 6;
            case Integer.MAX_VALUE: return 7;
            default: return 0;
        }
    }

    static int dense(int key) {
        switch (key) {
            case 1: return 10;
            case 2: return 20;
            case 3: case 5: return 30;
            case 6: return 60;
            case 7: default: return 0;
        }
    }

    static int single(int key) {
        switch (key) {
            case Integer.MAX_VALUE: return 1;
            default: return 0;
        }
    }

    public static void main(String[] args) {
        int[] sparseKeys = {Integer.MIN_VALUE, Integer.MIN_VALUE + 1, -1, 0, 2, 1000, Integer.MAX_VALUE};
        int[] missing = {Integer.MIN_VALUE + 2, -2, 1, 3, 999, 1001, Integer.MAX_VALUE - 1};
        int[] denseResults = {0, 10, 20, 30, 0, 30, 60, 0, 0};
        for (int round = 0; round < 3000; round++) {
            for (int i = 0; i < sparseKeys.length; i++) Check.eq(sparse(sparseKeys[i]), i + 1, "a key");
            for (int key : missing) Check.eq(sparse(key) + single(key), 0, "beside a key");
            for (int key = 0; key < denseResults.length; key++) Check.eq(dense(key), denseResults[key], "dense");
            Check.eq(single(Integer.MAX_VALUE), 1, "the only key");
        }
        Check.passed();
    }
}
