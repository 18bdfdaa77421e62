// By default the classes of the boot loader are not verified.
// options: --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

public class VerifierTrustsBoot {
    public static void main(String[] args) {
        Check.run(new RawClass().op(FCONST_0, INEG, RETURN)::linkInBootLoader);
        Check.passed();
    }
}
