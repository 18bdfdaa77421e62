// AES in each mode, ChaCha20 and Poly1305, in pieces of many lengths, up to a few batches. The expected sums come
// from the class library's own Java code, as `java -Xint` of the stock JDK runs it.
// options: -Xbatch -XX:CompileThreshold=400
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

public class CipherRoutines {
    static final Random random = new Random(1);

    /** Now and then all ones, which brings every carry. */
    static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        if (random.nextInt(8) == 0) Arrays.fill(bytes, (byte) -1);
        return bytes;
    }

    static AlgorithmParameterSpec parameters(String transformation) {
        if (transformation.contains("ECB")) return null;
        if (transformation.contains("GCM")) return new GCMParameterSpec(128, noise(12 + random.nextInt(2) * 150));
        if (transformation.equals("ChaCha20")) return new ChaCha20ParameterSpec(noise(12), -random.nextInt(40));
        byte[] iv = noise(transformation.startsWith("AES") ? 16 : 12);
        if (random.nextBoolean()) Arrays.fill(iv, random.nextInt(iv.length), iv.length - 1, (byte) -1);
        return new IvParameterSpec(iv);
    }

    /** Returns the output's length. */
    static int inPieces(Cipher cipher, byte[] in, int from, int end, byte[] out) throws Exception {
        int size = 0;
        while (random.nextInt(3) > 0) {
            int piece = random.nextInt(Math.min(end - from, random.nextBoolean() ? 40 : 3000) + 1);
            size += cipher.update(in, from, piece, out, size);
            from += piece;
        }
        return size + cipher.doFinal(in, from, end - from, out, size);
    }

    static void check(String transformation, long wanted, int... keySizes) throws Exception {
        long sum = 0;
        for (int round = 0; round < 250; round++) {
            int length = round < 70 ? round : random.nextInt(round < 220 ? 900 : 2400), from = round % 7;
            byte[] plain = noise(from + length), sealed = new byte[length + 40], extra = noise(random.nextInt(300));
            SecretKeySpec key = new SecretKeySpec(noise(keySizes[round % keySizes.length]), transformation.split("[/-]")[0]);
            AlgorithmParameterSpec parameters = parameters(transformation);
            Cipher sealer = Cipher.getInstance(transformation), opener = Cipher.getInstance(transformation);
            sealer.init(Cipher.ENCRYPT_MODE, key, parameters);
            opener.init(Cipher.DECRYPT_MODE, key, parameters);
            if (transformation.contains("GCM") || transformation.contains("Poly1305")) {
                sealer.updateAAD(extra);
                opener.updateAAD(extra);
            }
            int size = inPieces(sealer, plain, from, plain.length, sealed);
            sum = sum * 1_000_003 + Arrays.hashCode(sealed);
            byte[] opened = round % 2 == 0 ? sealed : new byte[sealed.length];
            size = opened == sealed ? opener.doFinal(sealed, 0, size, opened) : inPieces(opener, sealed, 0, size, opened);
            Check.eq(size, length, transformation);
            Check.that(Arrays.equals(opened, 0, length, plain, from, plain.length), transformation);
        }
        Check.eq(sum, wanted, transformation);
    }

    public static void main(String[] args) throws Exception {
        check("AES/ECB/PKCS5Padding", -5142608974126997309L, 16, 24, 32);
        check("AES/CBC/PKCS5Padding", 4456299290836444533L, 16, 24, 32);
        check("AES/CTR/NoPadding", 6513386958772822769L, 16, 24, 32);
        check("AES/CFB/NoPadding", 3169376149487165634L, 16, 24, 32);
        check("AES/GCM/NoPadding", 5082953188551919383L, 16, 24, 32);
        check("ChaCha20", -6979823349612026562L, 32);
        check("ChaCha20-Poly1305", 7106726261064488979L, 32);
        Check.passed();
    }
}
