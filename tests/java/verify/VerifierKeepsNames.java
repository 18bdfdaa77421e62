// The names in descriptors outlive the collections that a loader runs while the verifier waits for a class.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

public class VerifierKeepsNames {
    public static void main(String[] args) {
        for (int version : new int[] {49, 61}) {
            // The first call has the verifier load classes; the second needs the name that only the descriptor has.
            String onlyInDescriptor = "Absent" + version;
            RawClass raw = new RawClass().ofVersion(version).method("run", "(Ljava/lang/Integer;L" + onlyInDescriptor + ";)V");
            for (int local = 0; local < 2; local++)
                raw.op(ALOAD, local).member(INVOKESTATIC, "Raw", "take", "(Ljava/lang/Number;)V");
            raw.beforeLoading = System::gc;
            raw.op(RETURN).refused(NoClassDefFoundError.class, onlyInDescriptor);
        }
        Check.passed();
    }
}
