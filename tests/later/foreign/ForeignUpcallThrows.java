// An exception in an upcall ends the process.
// options: --enable-native-access=ALL-UNNAMED
// exit: 1
import static java.lang.foreign.ValueLayout.*;

import java.io.*;
import java.lang.foreign.*;

public class ForeignUpcallThrows {
    static long refuse(long value) { throw new ArithmeticException("in the upcall"); }

    public static void main(String[] args) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        System.setErr(new PrintStream(errors));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            Check.that(errors.toString().contains("ArithmeticException: in the upcall"), "the report: " + errors);
            Check.passed();
        }));
        MemorySegment refuse = Foreign.longFunction(ForeignUpcallThrows.class, "refuse", Arena.global());
        Check.run(() -> Foreign.link("apply", Foreign.takes(JAVA_LONG, ADDRESS, JAVA_LONG)).invoke(refuse, 1L));
        Check.fail("the downcall returned");
    }
}
