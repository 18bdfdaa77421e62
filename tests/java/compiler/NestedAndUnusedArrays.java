// Arrays of arrays that compiled code makes itself, and arrays that it need not make, behave as any others.
// options: -Xbatch -XX:CompileThreshold=200
public class NestedAndUnusedArrays {
    static final int[] LENGTHS = {2, 0, 300, -1};

    static int[][] numbered(int length) {
        int[][] rows = new int[3][length];
        for (int i = 0; i < rows.length && length > 0; i++) rows[i][length - 1] += i + 1;
        return rows;
    }

    static int neverEscapes(int value) {
        int[][] square = new int[2][2];
        square[0][1] = value;
        square[1][0] = 100 / value;
        return square[0][0] + square[0][1] + square[1][0] + square[1][1];
    }

    static int unused(int length) {
        return new long[length].length;
    }

    public static void main(String[] args) {
        Class<?> negative = NegativeArraySizeException.class;
        int[][] wide = new int[3][300];
        for (int i = 0; i < wide.length; i++) wide[i][299] = i + 1;
        Tiers.give("rows", i -> numbered(LENGTHS[i]), new int[][] {{0, 1}, {0, 2}, {0, 3}}, new int[3][0], wide, negative);
        Tiers.agree("three deep", LENGTHS.length, i -> new String[2][3][LENGTHS[i]]);
        Tiers.agree("an open dimension", LENGTHS.length, i -> new byte[2][LENGTHS[i]][]);
        Tiers.give("no rows", i -> new int[0][LENGTHS[i]].length, 0, 0, 0, negative);
        Tiers.give("the class of a row", i -> (new String[2][3][1])[1][2].getClass(), String[].class);
        Tiers.give("never escapes", i -> neverEscapes(LENGTHS[i]), 52, ArithmeticException.class, 300, -101);
        Tiers.give("unused", i -> unused(LENGTHS[i]), 2, 0, 300, negative);
        Check.passed();
    }
}
