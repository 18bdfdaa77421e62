// A hot call whose function, and whose way of calling, are chosen at run time. See kept_downcalls_test.sh.
// options: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;

public class KeptDowncalls {
    static final Linker LINKER = Linker.nativeLinker();
    static final String NAME = System.getProperty("function", "toupper");
    static final MethodHandle FUNCTION = LINKER.downcallHandle(
            LINKER.defaultLookup().find(NAME).get(), FunctionDescriptor.of(JAVA_INT, JAVA_INT),
            Boolean.getBoolean("critical") ? new Linker.Option[] {Foreign.critical(false)} : new Linker.Option[0]);

    static int call(int letter) throws Throwable { return (int) FUNCTION.invokeExact(letter); }

    public static void main(String[] args) throws Throwable {
        int sum = 0;
        for (int i = 0; i < 5000; i++) sum += call(i % 2 == 0 ? 'a' : 'A');
        Check.eq(sum, 5000 * (NAME.equals("toupper") ? 'A' : 'a'), NAME);
        System.out.println("result " + sum / 5000);
        Check.passed();
    }
}
