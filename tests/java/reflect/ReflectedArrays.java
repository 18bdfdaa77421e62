// java.lang.reflect.Array: every widening conversion, and the error for each bad argument.
import java.lang.reflect.Array;
import java.util.List;

public class ReflectedArrays {
    static final List<Class<?>> TYPES =
            List.of(boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class);
    static final List<Object> VALUES = List.of(true, (byte) 65, 'A', (short) 65, 65, 65L, 65f, 65.0);
    /** For each of the types, those that it widens to, by their first letters in a descriptor. */
    static final List<String> WIDENS_TO = List.of("Z", "BSIJFD", "CIJFD", "SIJFD", "IJFD", "JFD", "FD", "D");

    static void refused(String message, Check.Body call) {
        Check.eq(Check.thrown(IllegalArgumentException.class, call).getMessage(), message, "message");
    }

    static void widening() {
        for (int from = 0; from < TYPES.size(); from++) {
            for (int to = 0; to < TYPES.size(); to++) {
                Object array = Array.newInstance(TYPES.get(to), 2), value = VALUES.get(from);
                if (WIDENS_TO.get(from).contains(TYPES.get(to).descriptorString())) {
                    Array.set(array, 1, value);
                    Check.eq(Array.get(array, 1), VALUES.get(to), "widened");
                } else {
                    refused("argument type mismatch", () -> Array.set(array, 1, value));
                }
            }
        }
    }

    static void primitives() {
        byte[] bytes = {-3};
        Check.eq(Array.getLong(bytes, 0), -3, "byte to long");
        Check.same(Array.getDouble(new float[] {0.5f}, 0), 0.5, "float to double");
        Check.eq(Array.getInt(new char[] {'\uffff'}, 0), 65535, "char to int");
        Check.that(Array.getBoolean(new boolean[] {true}, 0), "boolean");
        float[] floats = new float[1];
        Array.setShort(floats, 0, (short) -7);
        Check.same(floats[0], -7, "short to float");
        refused("argument type mismatch", () -> Array.getChar(bytes, 0));
        refused("argument type mismatch", () -> Array.setInt(bytes, 0, 1));
    }

    static void badAccess() {
        refused("Argument is not an array", () -> Array.getLength(""));
        refused("Argument is not an array of primitive type", () -> Array.getInt(new Integer[] {1}, 0));
        refused("Argument is not an array of primitive type", () -> Array.setInt(new Object[1], 0, 1));
        refused("array element type mismatch", () -> Array.set(new String[1], 0, 1));
        refused(null, () -> Array.set(new int[1], 5, null));
        Check.thrown(NullPointerException.class, () -> Array.get(null, 0));
        Check.thrown(ArrayIndexOutOfBoundsException.class, () -> Array.get(new int[1], -1));
        Check.thrown(ArrayIndexOutOfBoundsException.class, () -> Array.set(new String[1], 1, 1));
    }

    static void creation() {
        String[][][] cube = (String[][][]) Array.newInstance(String[].class, 2, 3);
        Check.that(cube.length == 2 && cube[1].length == 3 && cube[1][2] == null, "shape");
        Class<?> deepest = Array.newInstance(int.class, new int[255]).getClass();
        refused(null, () -> Array.newInstance(deepest, 1));
        refused(null, () -> Array.newInstance(int.class, new int[256]));
        refused(null, () -> Array.newInstance(int.class, new int[0]));
        refused(null, () -> Array.newInstance(void.class, 1));
        Check.thrown(NullPointerException.class, () -> Array.newInstance(null, 1));
        var negative = Check.thrown(NegativeArraySizeException.class, () -> Array.newInstance(int.class, 0, -3));
        Check.eq(negative.getMessage(), "-3", "message");
    }

    public static void main(String[] arguments) {
        widening();
        primitives();
        badAccess();
        creation();
    }
}
