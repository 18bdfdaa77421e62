// Symbols come from the C library, from a library that an arena holds, and from a loader's libraries.
// Signatures that are no longer used are freed, and can be linked again.
// options: --enable-native-access=ALL-UNNAMED -Xmx64m
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

public class ForeignLookups {
    static void checkRelinking() throws Throwable {
        for (int round = 0; round < 4; round++) {
            MethodHandle weigh = Foreign.link("weigh", Foreign.takes(JAVA_DOUBLE, ADDRESS, JAVA_LONG),
                                              Linker.Option.firstVariadicArg(1));
            Check.same((double) weigh.invokeExact(Foreign.text(Arena.ofAuto(), "l"), 5L), 5, "linked again");
            weigh = null;
            for (int i = 0; i < 3; i++) {
                Check.thrown(OutOfMemoryError.class, () -> Check.sink = new byte[63 << 20]); // Clears soft references.
                Thread.sleep(5);
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        Linker linker = Linker.nativeLinker();
        MethodHandle strlen = linker.downcallHandle(linker.defaultLookup().find("strlen").get(),
                                                    FunctionDescriptor.of(JAVA_LONG, ADDRESS));
        Check.that(linker.defaultLookup().find("fail_with").isEmpty(), "not in the C library");
        Check.that(SymbolLookup.loaderLookup().find("fail_with").isEmpty(), "not yet the loader's");

        MethodHandle fail;
        try (Arena arena = Arena.ofConfined()) {
            Path path = Path.of(System.getProperty("java.library.path"), "libforeign.so");
            SymbolLookup library = SymbolLookup.libraryLookup(path, arena);
            Check.that(library.find("absent").isEmpty(), "an absent symbol");
            fail = linker.downcallHandle(library.find("fail_with").get(), FunctionDescriptor.of(JAVA_INT, JAVA_INT));
            Check.eq((int) fail.invokeExact(1), -1, "from a path");
            MethodHandle cbrt = linker.downcallHandle(SymbolLookup.libraryLookup("libm.so.6", arena).find("cbrt").get(),
                                                      FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE));
            Check.same((double) cbrt.invokeExact(8.0), 2, "from a name");
            Check.thrown(IllegalArgumentException.class, () -> SymbolLookup.libraryLookup("libabsent.so", arena));
        }
        Check.thrown(IllegalStateException.class, () -> fail.invoke(1));

        Check.eq((long) strlen.invokeExact(Foreign.text(Arena.ofAuto(), "seven..")), 7, "strlen");
        Check.that(SymbolLookup.loaderLookup().find("fail_with").isPresent(), "the loader's");
        Check.thrown(IllegalArgumentException.class,
                     () -> linker.downcallHandle(MemorySegment.NULL, FunctionDescriptor.ofVoid()));
        checkRelinking();
        Check.passed();
    }
}
