// System.arraycopy moves overlapping ranges of every type, and its failures have HotSpot's messages.
import java.lang.reflect.Array;

public class ArrayCopyChecks {
    static void fails(Class<? extends Throwable> type, String message, Object from, int i, Object to, int j, int n) {
        Check.eq(Check.thrown(type, () -> System.arraycopy(from, i, to, j, n)).getMessage(), "arraycopy: " + message, "message");
    }

    static void overlapping(Class<?> element, java.util.function.IntFunction<Object> value) {
        for (int count : new int[] {0, 1, 3, 9, 33, 100}) {
            for (int to : new int[] {0, 4, 5, 6, 20}) {
                Object array = Array.newInstance(element, 120);
                for (int i = 0; i < 120; i++) Array.set(array, i, value.apply(i));
                System.arraycopy(array, 5, array, to, count);
                for (int i = 0; i < 120; i++)
                    Check.eq(Array.get(array, i), value.apply(i >= to && i < to + count ? i - to + 5 : i), element.getName());
            }
        }
    }

    public static void main(String[] args) {
        overlapping(byte.class, i -> (byte) i);
        overlapping(char.class, i -> (char) i);
        overlapping(float.class, i -> (float) i);
        overlapping(long.class, i -> (long) i << 31);
        overlapping(Object.class, i -> i);

        int[] ints = new int[3];
        String[] strings = {"a", "b"};
        var store = ArrayStoreException.class;
        var index = ArrayIndexOutOfBoundsException.class;
        Check.thrown(NullPointerException.class, () -> System.arraycopy("s", 0, null, 0, 0));
        fails(store, "source type java.lang.String is not an array", "s", 0, ints, 0, 0);
        fails(store, "destination type java.lang.String is not an array", strings, 0, "s", 0, 0);
        fails(store, "type mismatch: can not copy int[] into long[]", ints, 0, new long[2], -1, 0);
        fails(store, "type mismatch: can not copy object array[] into int[]", strings, 0, ints, 0, 0);
        fails(store, "type mismatch: can not copy java.lang.String[] into java.lang.Integer[]", strings, 0, new Integer[2], 0, 2);
        fails(index, "source index -1 out of bounds for int[3]", ints, -1, ints, -1, -1);
        fails(index, "destination index -1 out of bounds for object array[2]", strings, 0, strings, -1, -1);
        fails(index, "length -1 is negative", ints, 0, ints, 0, -1);
        fails(index, "last source index 2147483648 out of bounds for int[3]", ints, 1, ints, 0, Integer.MAX_VALUE);
        fails(index, "last destination index 4 out of bounds for int[3]", ints, 0, ints, 2, 2);
        fails(store, "element type mismatch: can not cast one of the elements of java.lang.Object[] to the type of the "
                + "destination array, java.lang.String", new Object[] {"c", 1}, 0, strings, 0, 2);
        Check.eq(strings[0] + strings[1], "cb", "the elements before a bad one are copied");
        Check.passed();
    }
}
