// options: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Calls between Java and small functions of the C library. */
public class Downcall {
    static final Linker LINKER = Linker.nativeLinker();
    static final FunctionDescriptor INT_TO_INT = FunctionDescriptor.of(JAVA_INT, JAVA_INT);
    static final MethodHandle ABS = link("abs", INT_TO_INT),
            CRITICAL_ABS = link("abs", INT_TO_INT, Linker.Option.critical(false)),
            ERRNO_ABS = link("abs", INT_TO_INT, Linker.Option.captureCallState("errno")),
            STRLEN = link("strlen", FunctionDescriptor.of(JAVA_LONG, ADDRESS)),
            CREAL = link("creal", FunctionDescriptor.of(JAVA_DOUBLE, MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_DOUBLE))),
            LDIV = link("ldiv", FunctionDescriptor.of(MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG), JAVA_LONG, JAVA_LONG)),
            LFIND = link("lfind", FunctionDescriptor.of(ADDRESS, ADDRESS, ADDRESS, ADDRESS, JAVA_LONG, ADDRESS));

    static MethodHandle link(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        SymbolLookup lookup = SymbolLookup.libraryLookup("libm.so.6", Arena.global());
        return LINKER.downcallHandle(lookup.findOrThrow(name), descriptor, options);
    }

    static long plain(int count) throws Throwable {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += (int) ABS.invokeExact(i);
        return sum;
    }

    static long critical(int count) throws Throwable {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += (int) CRITICAL_ABS.invokeExact(i);
        return sum;
    }

    static long withErrno(MemorySegment state, int count) throws Throwable {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += (int) ERRNO_ABS.invokeExact(state, i);
        return sum;
    }

    static long withPointer(MemorySegment text, int count) throws Throwable {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += (long) STRLEN.invokeExact(text);
        return sum;
    }

    static long passingStruct(MemorySegment pair, int count) throws Throwable {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += (long) (double) CREAL.invokeExact(pair);
        return sum;
    }

    static long returningStruct(SegmentAllocator allocator, int count) throws Throwable {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += ((MemorySegment) LDIV.invokeExact(allocator, (long) i, 7L)).get(JAVA_LONG, 8);
        return sum;
    }

    static int differ(MemorySegment one, MemorySegment other) { return one.address() == other.address() ? 0 : 1; }

    /** The search compares the key with each of `count` bytes, which it does not read. */
    static long upcalls(MemorySegment comparison, MemorySegment cell, int count) throws Throwable {
        cell.set(JAVA_LONG, 0, count);
        return ((MemorySegment) LFIND.invokeExact(MemorySegment.NULL, cell, cell, 1L, comparison)).address();
    }

    public static void main(String[] args) throws Throwable {
        Arena arena = Arena.ofConfined();
        MemorySegment pair = arena.allocate(16, 8), text = arena.allocateFrom("short");
        SegmentAllocator allocator = SegmentAllocator.prefixAllocator(pair);
        FunctionDescriptor comparing = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS);
        MemorySegment comparison = LINKER.upcallStub(
                MethodHandles.lookup().findStatic(Downcall.class, "differ", comparing.toMethodType()), comparing, arena);
        Steps.measure("A downcall", Downcall::plain);
        Steps.measure("A critical downcall", Downcall::critical);
        Steps.measure("A downcall that captures errno", count -> withErrno(pair, count));
        Steps.measure("A downcall with a pointer", count -> withPointer(text, count));
        Steps.measure("A downcall with a struct", count -> passingStruct(pair, count));
        Steps.measure("A downcall that returns a struct", count -> returningStruct(allocator, count));
        Steps.measure("An upcall", count -> upcalls(comparison, pair, count));
    }
}
