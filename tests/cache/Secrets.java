import java.nio.charset.StandardCharsets;
import java.util.function.LongUnaryOperator;

/** Hot methods that use secrets from system properties, in every place where the compiler trusts a value. */
public class Secrets {
    record Key(long wide, int narrow, String text, byte[] bytes) {}

    static final long WIDE = Long.getLong("wide");
    static final int NARROW = Integer.getInteger("narrow");
    static final String TEXT = System.getProperty("text");
    static final byte[] BYTES = System.getProperty("bytes").getBytes(StandardCharsets.ISO_8859_1);
    static final Long BOXED = WIDE;
    static final Key KEY = new Key(WIDE, NARROW, TEXT, BYTES);
    static final LongUnaryOperator CAPTURE = capture(WIDE, NARROW, TEXT, BYTES);

    static long mix(long number, long wide, int narrow, String text, byte[] bytes) {
        int index = (int) number & 7;
        return (number ^ wide) + ((int) number ^ narrow) + text.charAt(index) + text.hashCode() + bytes[index];
    }

    static LongUnaryOperator capture(long wide, int narrow, String text, byte[] bytes) {
        return number -> mix(number, wide, narrow, text, bytes);
    }

    static long fromStatics(long number) { return mix(number, WIDE, NARROW, TEXT, BYTES); }
    static long fromBox(long number) { return mix(number, BOXED, NARROW, TEXT, BYTES); }
    static long fromRecord(long number) { return mix(number, KEY.wide, KEY.narrow, KEY.text, KEY.bytes); }
    static long fromLambda(long number) { return CAPTURE.applyAsLong(number); }

    public static void main(String[] arguments) {
        long sum = 0;
        for (int i = 0; i < 500; i++) sum += fromStatics(i) + fromBox(i) + fromRecord(i) + fromLambda(i);
        System.out.println("result ".concat(Long.toString(sum)));
    }
}
