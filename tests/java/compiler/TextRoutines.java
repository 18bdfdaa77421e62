// The C routines behind strings and arrays agree with plain loops, at all lengths and alignments.
// options: -Xbatch -XX:CompileThreshold=400
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Random;

public class TextRoutines {
    static final Random random = new Random(1);

    static char[] letters(int length) {
        char[] text = new char[length];
        for (int i = 0; i < length; i++) text[i] = (char) ('a' + random.nextInt(3));
        return text;
    }

    static int find(char[] text, char[] wanted, int from) {
        for (int at = from; at + wanted.length <= text.length; at++) {
            int same = 0;
            while (same < wanted.length && text[at + same] == wanted[same]) same++;
            if (same == wanted.length) return at;
        }
        return -1;
    }

    static void holds(String string, char[] text, int from, String what) {
        Check.eq(string.length(), text.length - from, what);
        for (int i = from; i < text.length; i++) Check.eq(string.charAt(i - from), text[i], what);
    }

    static void encodes(Charset charset, int highest, char[] text, int from) {
        ByteBuffer out = ByteBuffer.allocate(text.length + 3).position(3);
        charset.newEncoder().encode(CharBuffer.wrap(text, from, text.length - from), out, true);
        int at = from;
        for (; at < text.length && text[at] <= highest; at++) Check.eq(out.get(3 + at - from), (byte) text[at], "encoded");
        Check.eq(out.position(), 3 + at - from, "stopped at the first that does not fit");
    }

    static void recodes(char[] text, int from) {
        String string = new String(text, from, text.length - from);
        holds(string, text, from, "from chars");
        holds(new StringBuilder("€").append(string).substring(1), text, from, "widened and narrowed");
        holds(new String(string.getBytes(UTF_8), UTF_8), text, from, "through UTF-8");
        char[] copy = new char[text.length];
        string.getChars(0, string.length(), copy, from);
        for (int i = 0; i < text.length; i++) Check.eq(copy[i], i < from ? 0 : text[i], "to chars");
        encodes(US_ASCII, 0x7f, text, from);
        encodes(ISO_8859_1, 0xff, text, from);
    }

    static void compares(char[] text, int at) {
        char[] other = text.clone();
        other[at] = 'é';
        String one = new String(text), two = new String(other);
        Check.that(one.equals(new String(text)) && !one.equals(two), "equals");
        Check.eq(one.compareTo(two), text[at] - 'é', "compareTo");
        Check.eq(one.substring(0, at).compareTo(one), at - text.length, "a prefix");
        Check.eq(two.indexOf('é', at / 2), at, "a character");
        Check.eq(two.indexOf('é', at + 1), -1, "past the character");
        char[] wanted = letters(1 + at % 4);
        Check.eq(one.indexOf(new String(wanted), at), find(text, wanted, at), "a string");
        Check.eq(Arrays.mismatch(text, other), at, "chars");
        Check.eq(Arrays.mismatch(text, at / 2, at, other, at / 2, at), -1, "equal ranges");
        byte[] bytes = one.getBytes(ISO_8859_1), otherBytes = two.getBytes(ISO_8859_1);
        Check.eq(Arrays.mismatch(bytes, at / 2, bytes.length, otherBytes, at / 2, bytes.length), at - at / 2, "bytes");
        Check.that(Arrays.equals(bytes, bytes.clone()) && !Arrays.equals(bytes, otherBytes), "whole arrays");
        Check.that(!Arrays.equals(bytes, null) && Arrays.equals((byte[]) null, null), "null arrays");
        long[] longs = new long[text.length], otherLongs = longs.clone();
        otherLongs[at] = 1L << 60;
        Check.eq(Arrays.mismatch(longs, otherLongs), at, "longs");
    }

    static int order(char[] one, char[] other) {
        for (int i = 0; i < Math.min(one.length, other.length); i++) {
            if (one[i] != other[i]) return one[i] - other[i];
        }
        return one.length - other.length;
    }

    /** Half of them are wide. The wide characters share a byte with the narrow ones. */
    static char[] withOneOdd(char[] text) {
        char[] other = text.clone();
        if (other.length > 0) other[random.nextInt(other.length)] = "é\0\u0161\uff62".charAt(random.nextInt(4));
        return other;
    }

    static void mixesWidths(int length) {
        char[] plain = letters(length), text = withOneOdd(plain);
        char[] other = withOneOdd(Arrays.copyOf(random.nextBoolean() ? text : plain, length + random.nextInt(2)));
        String string = new String(text);
        StringBuilder builder = new StringBuilder(string).append("ab");
        builder.setLength(length);
        Check.eq(string.compareTo(new String(other)), order(text, other), "the order of strings");
        Check.eq(new StringBuilder().append(other).compareTo(builder), order(other, text), "the order of builders");
        Check.eq(string.equals(new String(other)), order(text, other) == 0, "equal strings");
        Check.eq(Arrays.equals(text, other), order(text, other) == 0, "equal chars");
        int start = random.nextInt(length + 1), from = random.nextInt(length + 1);
        char[] wanted = Arrays.copyOfRange(text, start, start + random.nextInt(random.nextBoolean() ? 6 : 80));
        if (random.nextInt(3) == 0) wanted = withOneOdd(wanted);
        Check.eq(string.indexOf(new String(wanted)), find(text, wanted, 0), "a string from the start");
        Check.eq(string.indexOf(new String(wanted), from), find(text, wanted, from), "a string from within");
        Check.eq(builder.indexOf(new String(wanted), from), find(text, wanted, from), "a string in a builder");
        for (char odd : "é\0\u0161\uff62".toCharArray())
            Check.eq(string.indexOf(odd, from), find(text, new char[] {odd}, from), "an odd character");
        Check.eq(string.indexOf(-0x10000 + 'a'), -1, "no character");
        byte[] bytes = string.getBytes(ISO_8859_1);
        for (int i = 0; i < length; i++) Check.eq(bytes[i], text[i] > 0xff ? '?' : (byte) text[i], "to Latin-1");
        ByteBuffer outside = ByteBuffer.allocateDirect(length).put(bytes).flip();
        if (start < length) bytes[start] ^= 1;
        Check.eq(outside.mismatch(ByteBuffer.wrap(bytes)), start < length ? start : -1, "outside the heap");
        recodes(text, from / 2);
    }

    static void hashes(int length) {
        int[] ints = random.ints(length).toArray();
        byte[] bytes = new byte[length];
        char[] chars = new char[length];
        short[] shorts = new short[length];
        int ofLatin1 = 0, ofText = 0, ofBytes = 1, ofChars = 1, ofShorts = 1, ofInts = 1;
        for (int i = 0; i < length; i++) {
            ofLatin1 = 31 * ofLatin1 + (ints[i] & 0xff);
            ofText = 31 * ofText + (char) ints[i];
            ofBytes = 31 * ofBytes + (bytes[i] = (byte) ints[i]);
            ofChars = 31 * ofChars + (chars[i] = (char) ints[i]);
            ofShorts = 31 * ofShorts + (shorts[i] = (short) ints[i]);
            ofInts = 31 * ofInts + ints[i];
        }
        Check.eq(new String(bytes, ISO_8859_1).hashCode(), ofLatin1, "the hash of narrow text");
        Check.eq(new String(chars).hashCode(), ofText, "the hash of wide text");
        Check.eq(Arrays.hashCode(bytes), ofBytes, "the hash of bytes");
        Check.eq(Arrays.hashCode(chars), ofChars, "the hash of chars");
        Check.eq(Arrays.hashCode(shorts), ofShorts, "the hash of shorts");
        Check.eq(Arrays.hashCode(ints), ofInts, "the hash of ints");
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) hashes(i % 140);
        for (int i = 0; i < 3000; i++) mixesWidths(i % 200);
        for (int length = 1; length <= 50; length++) {
            for (int at = 0; at < length; at++) {
                compares(letters(length), at);
                for (char odd : new char[] {'z', '\u0080', 'ÿ', 'Ā'}) {
                    char[] text = letters(length);
                    text[at] = odd;
                    recodes(text, random.nextInt(length));
                }
            }
        }
        Check.thrown(StringIndexOutOfBoundsException.class, () -> "abc".getChars(0, 3, new char[2], 0));
        Check.passed();
    }
}
