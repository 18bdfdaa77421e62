import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;

/** What the cases of this folder share: tests/native/foreign.c, and what JDK 21 and 25 spell differently. */
final class Foreign {
    static final Linker LINKER = Linker.nativeLinker();
    static final boolean IS_21 = Runtime.version().feature() == 21;
    static final Linker.Option ERRNO = Linker.Option.captureCallState("errno");

    static { System.loadLibrary("foreign"); }

    /** A null result stands for void. */
    static FunctionDescriptor takes(MemoryLayout result, MemoryLayout... arguments) {
        return result == null ? FunctionDescriptor.ofVoid(arguments) : FunctionDescriptor.of(result, arguments);
    }

    static MethodHandle link(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return LINKER.downcallHandle(SymbolLookup.loaderLookup().find(name).orElseThrow(), descriptor, options);
    }

    static Linker.Option critical(boolean allowsHeap) {
        try {
            return (Linker.Option) (IS_21 ? Linker.Option.class.getMethod("isTrivial").invoke(null)
                    : Linker.Option.class.getMethod("critical", boolean.class).invoke(null, allowsHeap));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static MemorySegment text(Arena arena, String text) {
        return arena.allocate(text.length() + 1).copyFrom(MemorySegment.ofArray(text.getBytes()));
    }

    /** The one static method with that name. */
    static MethodHandle method(Class<?> holder, String name) {
        Method method = Arrays.stream(holder.getDeclaredMethods()).filter(m -> m.getName().equals(name)).findAny().get();
        try {
            return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    static MemorySegment longFunction(Class<?> holder, String name, Arena arena) {
        return LINKER.upcallStub(method(holder, name), takes(ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG), arena);
    }
}
