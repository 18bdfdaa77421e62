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

    static int onlyWritten(int index) {
        byte[] copy = new byte[8];
        System.arraycopy(new byte[] {1, 2, 3, 4, 5, 6, 7, 8}, 0, copy, 0, 8);
        copy[index] = 9;
        return copy.length;
    }

    static int readThroughAnother(int value) {
        int[] inner = new int[100];
        int[][] outer = new int[100][];
        inner[7] = value;
        outer[3] = inner;
        return outer.clone()[3][7];
    }

    static String kindsOf(Object array) {
        return (array instanceof Number[][] ? "N" : "") + (array instanceof Comparable[] ? "C" : "")
               + (array instanceof Object[][] ? "O" : "") + (array instanceof Cloneable[] ? "L" : "")
               + (array instanceof Object[][][] ? "D" : "");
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
        Class<?> outside = ArrayIndexOutOfBoundsException.class;
        Tiers.give("only written", i -> onlyWritten(LENGTHS[i]), 8, 8, outside, outside);
        Tiers.give("read through another", i -> readThroughAnother(LENGTHS[i]), 2, 0, 300, -1);
        Object[] arrays = {new Long[1][1], new String[1], new int[1][1], new int[1], new Runnable[1][1][1], "text", null};
        Tiers.give("kinds of array", i -> kindsOf(arrays[i]), "NOL", "C", "L", "", "OLD", "", "");
        Check.passed();
    }
}
