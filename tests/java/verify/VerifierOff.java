// -Xverify:none lets a class link that the verifier would refuse.
// options: -Xverify:none
import static jdk.internal.org.objectweb.asm.Opcodes.*;

public class VerifierOff {
    public static void main(String[] args) {
        for (int version : new int[] {49, 61}) new RawClass().op(FCONST_0, INEG, RETURN).ofVersion(version).accepted();
        Check.passed();
    }
}
