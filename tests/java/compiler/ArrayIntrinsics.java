// The array intrinsics at their edge values.
// options: -Xbatch -XX:CompileThreshold=200
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;

public class ArrayIntrinsics {
    static final int MAX = Integer.MAX_VALUE, MIN = Integer.MIN_VALUE;
    static final Class<?> RANGE = ArrayIndexOutOfBoundsException.class, NULL = NullPointerException.class;
    static final Class<?> INDEX = IndexOutOfBoundsException.class, STORE = ArrayStoreException.class;
    /** Source index, target index and count, within an array of four. */
    static final int[][] SPANS = {{0, 1, 3}, {1, 0, 3}, {4, 4, 0}, {5, 0, 0}, {0, 5, 0}, {-1, 0, 1}, {0, -1, 1},
            {0, 0, -1}, {2, 0, 3}, {0, 2, 3}, {MAX, 0, 2}, {1, 1, MAX}, {0, 0, MIN}};

    static Object copyInts(int[] span) {
        int[] array = {1, 2, 3, 4};
        System.arraycopy(array, span[0], array, span[1], span[2]);
        return array;
    }

    static Object copyOthers(int[] span) {
        byte[] bytes = {1, 2, 3, 4};
        char[] chars = {1, 2, 3, 4};
        double[] doubles = {1, 2, 3, 4};
        String[] strings = {"a", "b", "c", "d"};
        System.arraycopy(strings, span[0], strings, span[1], span[2]);
        System.arraycopy(bytes, span[0], bytes, span[1], span[2]);
        System.arraycopy(chars, span[0], chars, span[1], span[2]);
        System.arraycopy(doubles, span[0], doubles, span[1], span[2]);
        return new Object[] {bytes, chars, doubles, strings};
    }

    /** Their sizes are constants, and they overlap either way. */
    static Object copyShort(int from, int to) {
        byte[] bytes = "abcdefghijklmnopqrstuvwxyz0123456789".getBytes();
        char[] chars = "abcdefghij".toCharArray();
        float[] floats = {1, 2, 3, 4, 5, 6, 7, 8};
        System.arraycopy(bytes, from, bytes, to, 32);
        System.arraycopy(bytes, from + 4, bytes, to + 4, 19);
        System.arraycopy(bytes, from + 24, bytes, to + 24, 3);
        System.arraycopy(bytes, from + 30, bytes, to + 30, 1);
        System.arraycopy(bytes, from, bytes, to, 0);
        System.arraycopy(chars, from, chars, to, 3);
        floats[from] = chars[to];
        System.arraycopy(floats, from, floats, to, 5);
        return new Object[] {bytes, chars, floats, floats[to], new long[] {from, to}.clone()};
    }

    static Object copyIntoStrings(Object source) {
        String[] target = new String[2];
        try {
            System.arraycopy(source, 0, target, 0, 2);
            return target;
        } catch (ArrayStoreException e) {
            return target[0] == null ? STORE : "stopped after " + target[0];
        }
    }

    static Object fill(int[] range) {
        byte[] bytes = {1, 2, 3};
        Arrays.fill(bytes, (byte) 0);
        Arrays.fill(bytes, range[0], range[1], (byte) -2);
        return bytes;
    }

    static void copies() {
        Tiers.give("ints", i -> copyInts(SPANS[i]), new int[] {1, 1, 2, 3}, new int[] {2, 3, 4, 4},
                new int[] {1, 2, 3, 4}, RANGE, RANGE, RANGE, RANGE, RANGE, RANGE, RANGE, RANGE, RANGE, RANGE);
        Tiers.agree("other types", SPANS.length, i -> copyOthers(SPANS[i]));
        Tiers.agree("short", 36, i -> copyShort(i % 6, i / 6));
        String[] both = {"a", "b"};
        Object[] sources = {both, new Object[] {"a", "b"}, new Object[] {"a", 1}, new int[2], "no array", null};
        Tiers.give("unknown types", i -> copyIntoStrings(sources[i]), both, both, "stopped after a", STORE, STORE, NULL);
    }

    static void duplicates() {
        long[][] longs = {{1, Long.MIN_VALUE}, {}, null};
        Tiers.give("clone", i -> longs[i].clone(), longs[0], longs[1], NULL);
        Object[][] objects = {{1, "a"}, new String[] {"b"}, new int[][] {{1}}};
        Tiers.give("a clone's class", i -> objects[i].clone().getClass(), Object[].class, String[].class, int[][].class);
        Tiers.give("a clone is new", i -> objects[i].clone() != objects[i], true, true, true);
        int[] lengths = {2, 0, 1, 3, -1};
        Tiers.give("copyOf", i -> Arrays.copyOf(objects[0], lengths[i]), objects[0], new Object[0], new Object[] {1},
                new Object[] {1, "a", null}, NegativeArraySizeException.class);
        Object[][] originals = {objects[0], objects[1], null};
        Tiers.give("copyOf's class", i -> Arrays.copyOf(originals[i], 1).getClass(), Object[].class, String[].class, NULL);
        int[][] ranges = {{0, 2}, {1, 2}, {1, 4}, {2, 2}, {2, 3}, {3, 3}, {-1, 1}, {1, 0}, {MIN, 1}, {1, MIN}};
        Tiers.agree("copyOfRange", ranges.length, i -> Arrays.copyOfRange(objects[0], ranges[i][0], ranges[i][1]));
        Tiers.give("copyOfRange's class", i -> Arrays.copyOfRange(originals[i], 0, 1).getClass(),
                Object[].class, String[].class, NULL);
        Tiers.give("fill", i -> fill(ranges[i]), new byte[] {-2, -2, 0}, new byte[] {0, -2, 0}, RANGE, new byte[3],
                new byte[] {0, 0, -2}, new byte[3], RANGE, IllegalArgumentException.class, RANGE);
        Tiers.give("getLength", i -> Array.getLength(longs[i]), 2, 0, NULL);
        Object[] anything = {longs, "no array"};
        Tiers.give("getLength of any object", i -> Array.getLength(anything[i]), 3, IllegalArgumentException.class);
    }

    static void indices() {
        int[][] pairs = {{0, 1}, {MAX - 1, MAX}, {1, 1}, {-1, 1}, {0, 0}, {0, -1}, {MIN, -1}, {-2, -1}};
        Tiers.give("checkIndex", i -> Objects.checkIndex(pairs[i][0], pairs[i][1]),
                0, MAX - 1, INDEX, INDEX, INDEX, INDEX, INDEX, INDEX);
        String wide = "a\u8001\uffff";
        Tiers.give("getChar", i -> wide.charAt(i), 'a', '\u8001', '\uffff', StringIndexOutOfBoundsException.class);
        Tiers.give("putChar", i -> {
            StringBuilder text = new StringBuilder(wide);
            text.setCharAt(i, '\ufffe');
            return text.toString();
        }, "\ufffe\u8001\uffff", "a\ufffe\uffff", "a\u8001\ufffe", StringIndexOutOfBoundsException.class);
    }

    public static void main(String[] args) {
        copies();
        duplicates();
        indices();
        Check.passed();
    }
}
