// Base64 in each dialect, on good and damaged input and with too little room. The expected sum, which covers the
// exceptions' messages, comes from the class library's own Java code, as `java -Xint` of the stock JDK runs it.
// options: -Xbatch -XX:CompileThreshold=400
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import java.util.function.Supplier;

public class Base64Routines {
    static final Random random = new Random(1);
    static final Base64.Decoder[] DECODERS = {Base64.getDecoder(), Base64.getUrlDecoder(), Base64.getMimeDecoder()};
    static long sum;

    static void add(Supplier<Object> body) {
        Object outcome;
        try {
            outcome = body.get();
        } catch (IllegalArgumentException refusal) {
            outcome = refusal.getMessage();
        }
        sum = sum * 1_000_003 + Arrays.deepHashCode(new Object[] {outcome});
    }

    static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    static void decodes(Base64.Decoder decoder, byte[] text) {
        add(() -> decoder.decode(text));
        add(() -> decoder.decode(ByteBuffer.wrap(text, text.length / 8 * 4, text.length / 2)).array());
        byte[] room = noise(Math.max(0, text.length * 3 / 4 + random.nextInt(8) - 4)), same = text.clone();
        add(() -> decoder.decode(text, room));
        add(() -> decoder.decode(same, same));
        add(() -> new byte[][] {room, same});
    }

    static void codes(Base64.Encoder encoder, Base64.Decoder decoder, byte[] data) {
        byte[] text = encoder.encode(data), room = noise(text.length + random.nextInt(70));
        Check.that(Arrays.equals(decoder.decode(text), data), "there and back");
        Check.eq(encoder.encode(data, room), text.length, "the length");
        add(() -> new byte[][] {text, room});
        add(() -> encoder.encode(ByteBuffer.wrap(data, data.length / 3, data.length / 2)).array());
        decodes(decoder, text);
        decodes(DECODERS[random.nextInt(DECODERS.length)], Arrays.copyOf(text, text.length + random.nextInt(3)));
        if (text.length == 0) return;
        int back = random.nextInt(random.nextBoolean() ? text.length : Math.min(text.length, 6));
        text[text.length - 1 - back] = (byte) (random.nextInt(4) == 0 ? '=' : random.nextInt());
        decodes(decoder, text);
    }

    public static void main(String[] args) {
        for (int length = 0; length < 400; length++) {
            Base64.Encoder[] encoders = {Base64.getEncoder(), Base64.getUrlEncoder(),
                    Base64.getMimeEncoder(random.nextInt(160), "\r\n*".substring(random.nextInt(4)).getBytes())};
            for (int i = 0; i < encoders.length; i++) {
                codes(encoders[i], DECODERS[i], noise(length));
                codes(encoders[i].withoutPadding(), DECODERS[i], noise(length));
            }
        }
        for (int sign = 0; sign < 256; sign++) {
            for (int at : new int[] {sign % 64, 64 + sign % 16, 80 + sign % 4}) {
                byte[] text = "A".repeat(88).getBytes();
                text[at] = (byte) sign;
                for (Base64.Decoder decoder : DECODERS) add(() -> decoder.decode(text));
            }
        }
        Check.eq(sum, 8773904187166143445L, "all outcomes");
        Check.passed();
    }
}
