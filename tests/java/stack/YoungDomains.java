// A context names the protection domain of a class on the stack, even if a collection comes while it is made.
// until: 21
// options: -Xmx16m
import java.security.AccessControlContext;
import java.security.AccessController;
import java.security.ProtectionDomain;

@SuppressWarnings("removal")
public class YoungDomains {
    public static class Asker implements java.util.function.BooleanSupplier {
        @Override
        public boolean getAsBoolean() {
            AccessControlContext first = AccessController.getContext();
            for (int i = 0; i < 60_000; i++)
                if (!AccessController.getContext().equals(first)) return false;
            return true;
        }
    }

    static class Loader extends ClassLoader {
        Object newAsker(byte[] bytes) throws Exception {
            return defineClass(null, bytes, 0, bytes.length, new ProtectionDomain(null, null)).getConstructor().newInstance();
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Check.classBytes("YoungDomains$Asker");
        for (int round = 0; round < 12; round++) {
            Check.apart(() -> Check.sink = new Loader().newAsker(bytes));
            Check.that(((java.util.function.BooleanSupplier) Check.sink).getAsBoolean(), "the same domains each time");
        }
        Check.passed();
    }
}
