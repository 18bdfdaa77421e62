// -Xverify:all verifies the classes of the boot loader too.
// options: -Xverify:all --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

public class VerifierAll {
    public static void main(String[] args) {
        Check.thrown(VerifyError.class, new RawClass().op(FCONST_0, INEG, RETURN)::linkInBootLoader);
        Check.passed();
    }
}
