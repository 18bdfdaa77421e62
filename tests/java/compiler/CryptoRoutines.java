// Digests, checksums, AES, big products and powers, at many lengths and alignments. The expected sums come from
// the class library's own Java code, as `java -Xint` of the stock JDK runs it.
// options: -Xbatch -XX:CompileThreshold=400
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

public class CryptoRoutines {
    static final byte[] DATA = new byte[1000];
    static long sum;

    static void add(byte[] bytes, int count) {
        for (int i = 0; i < count; i++) sum = sum * 1_000_003 + bytes[i];
    }

    static void expect(long wanted, String what) {
        Check.eq(sum, wanted, what);
        sum = 0;
    }

    static void digests(String algorithm) throws Exception {
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        for (int length = 0; length < 300; length++) {
            digest.update(DATA, length % 17, length);
            add(digest.digest(), digest.getDigestLength());
        }
    }

    static void checksums(Checksum checksum) {
        for (int length = 0; length < 600; length++) {
            checksum.update(DATA, length % 17, length);
            sum = sum * 31 + checksum.getValue();
        }
    }

    /** Up to where the sums of Adler-32 have overflowed many times, and byte by byte. */
    static void longChecksums(Checksum checksum) {
        Random random = new Random(3);
        byte[] data = new byte[70_000];
        for (int round = 0; round < 300; round++) {
            if (round == 0) Arrays.fill(data, (byte) -1);
            if (round == 100) random.nextBytes(data);
            checksum.update(data, round, random.nextInt(round % 10 == 0 ? data.length - round : 4000));
            checksum.update(random.nextInt());
            sum = sum * 31 + checksum.getValue();
        }
    }

    static void checksumsOutsideHeap(Checksum checksum) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(DATA.length).put(DATA);
        for (int length = 0; length < 600; length++) {
            checksum.update(buffer.clear().position(length % 17).limit(length % 17 + length));
            sum = sum * 31 + checksum.getValue();
        }
    }

    static Cipher cipher(String transformation, int direction, int keySize, int seed) throws Exception {
        Cipher cipher = Cipher.getInstance(transformation);
        SecretKeySpec key = new SecretKeySpec(DATA, seed, keySize, transformation.substring(0, 3));
        byte[] iv = Arrays.copyOfRange(DATA, seed + 40, seed + 40 + cipher.getBlockSize());
        if (seed % 3 == 0) Arrays.fill(iv, 3, iv.length, (byte) -1); // So that a counter carries.
        if (transformation.contains("GCM")) cipher.init(direction, key, new GCMParameterSpec(128, iv));
        else if (transformation.contains("ECB")) cipher.init(direction, key);
        else cipher.init(direction, key, new IvParameterSpec(iv));
        return cipher;
    }

    static void ciphers(String transformation, int... keySizes) throws Exception {
        for (int length = 0; length < 200; length++) {
            int keySize = keySizes[length % keySizes.length], from = length % 7, first = length / 3;
            Cipher sealer = cipher(transformation, Cipher.ENCRYPT_MODE, keySize, length);
            byte[] sealed = new byte[length + 40];
            int size = sealer.update(DATA, from, first, sealed, 0);
            size += sealer.doFinal(DATA, from + first, length - first, sealed, size);
            add(sealed, size);
            int to = length % 2;
            size = cipher(transformation, Cipher.DECRYPT_MODE, keySize, length).doFinal(sealed, 0, size, sealed, to);
            Check.that(Arrays.equals(sealed, to, to + size, DATA, from, from + length), "opened in place");
        }
    }

    static void bigNumbers() {
        Random random = new Random(2);
        for (int bits = 1; bits < 2400; bits += 5) {
            BigInteger one = new BigInteger(bits, random), other = new BigInteger(1 + bits * 7 % 900, random);
            BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
            BigInteger modulus = bits % 4 == 0 ? ones : one.setBit(0);
            for (BigInteger result : new BigInteger[] {one.multiply(other), ones.multiply(ones), one.pow(2),
                                                       other.modPow(BigInteger.valueOf(bits * 1001L), modulus)})
                sum = sum * 31 + result.hashCode();
            int distance = bits % 97;
            BigInteger power = BigInteger.ZERO.setBit(distance);
            Check.eq(one.shiftLeft(distance), one.multiply(power), "shifted left");
            Check.eq(one.multiply(power).add(power).subtract(BigInteger.ONE).shiftRight(distance), one, "shifted right");
        }
    }

    static void strictFunctions() {
        Random random = new Random(4);
        for (int i = 0; i < 1000; i++) {
            double x = Math.scalb(random.nextDouble() * 2 - 1, i % 9 - 3), y = random.nextDouble() * 4 - 2;
            sum = sum * 31 + Arrays.hashCode(new double[] {StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x),
                    StrictMath.asin(x), StrictMath.acos(x), StrictMath.atan(x), StrictMath.sinh(x), StrictMath.cosh(x),
                    StrictMath.tanh(x), StrictMath.log(x), StrictMath.log10(x), StrictMath.log1p(x), StrictMath.expm1(x),
                    StrictMath.atan2(x, y), StrictMath.IEEEremainder(x, y)});
        }
    }

    static void elementary() {
        for (int i = -700; i < 700; i++) {
            double x = i / 7.0;
            double[][] pairs = {{Math.sin(x), StrictMath.sin(x)}, {Math.cos(x), StrictMath.cos(x)},
                                {Math.tan(x), StrictMath.tan(x)}, {Math.exp(x), StrictMath.exp(x)},
                                {Math.log(x * x + 1), StrictMath.log(x * x + 1)}, {Math.pow(1.5, x), StrictMath.pow(1.5, x)}};
            for (double[] pair : pairs) Check.that(Math.abs(pair[0] - pair[1]) <= Math.ulp(pair[1]), "within an ulp");
            Check.same(Math.pow(3.3932813030200206E-4, 2), 3.3932813030200206E-4 * 3.3932813030200206E-4, "a square");
            Check.same(Math.pow(0.0013831258644536654, 0.5), Math.sqrt(0.0013831258644536654), "a root");
            double nearZero = 0x1.81ae0dffa3b33p959, nearPole = 0x1.604759040fb6fp68;
            Check.that(Math.abs(Math.sin(nearZero) / StrictMath.sin(nearZero) - 1) < 3e-16, "beside a zero");
            Check.that(Math.abs(Math.tan(nearPole) / StrictMath.tan(nearPole) - 1) < 3e-16, "beside a pole");
            Check.same(Math.sin(-0.0), -0.0, "negative zero");
            Check.same(Math.pow(i % 2 == 0 ? 1 : -1, Double.POSITIVE_INFINITY), Double.NaN, "one to an infinite power");
            Check.same(Math.pow(1, Double.NaN), Double.NaN, "one to NaN");
        }
    }

    public static void main(String[] args) throws Exception {
        new Random(1).nextBytes(DATA);
        for (String algorithm : new String[] {"MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512"}) digests(algorithm);
        expect(-523914969462543185L, "digests");
        checksums(new CRC32());
        checksums(new Adler32());
        expect(8284345696979567069L, "checksums");
        checksums(new CRC32C());
        checksumsOutsideHeap(new CRC32C());
        expect(4643918252781085246L, "CRC-32C");
        checksumsOutsideHeap(new CRC32());
        checksumsOutsideHeap(new Adler32());
        for (Checksum checksum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) longChecksums(checksum);
        expect(-2580870828010314769L, "more checksums");
        for (String mode : new String[] {"ECB/PKCS5Padding", "CBC/PKCS5Padding", "CTR/NoPadding", "GCM/NoPadding"})
            ciphers("AES/" + mode, 16, 24, 32);
        expect(-6239262424619352580L, "AES");
        ciphers("DES/CBC/PKCS5Padding", 8);
        ciphers("DES/CTR/NoPadding", 8);
        expect(-8683256658297633975L, "DES");
        bigNumbers();
        expect(8606936738286295240L, "numbers");
        strictFunctions();
        expect(-3271055127641546767L, "StrictMath");
        elementary();
        Check.passed();
    }
}
