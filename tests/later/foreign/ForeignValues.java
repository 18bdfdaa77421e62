// Each kind of value and struct crosses to C and back, in registers and on the stack, down and up.
// options: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.MemoryLayout.*;
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle.AccessMode;
import java.util.*;

public class ForeignValues {
    static final int ROUNDS = 200, EDOM = 33;
    static final Arena ARENA = Arena.global();
    static final List<Object> CROWD = List.of(1L, 2L, 3L, 4L, 5L, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0);

    interface Body { Object run(Object[] arguments) throws Throwable; }

    final String name;
    final MemoryLayout layout;
    final long size;
    final MemorySegment from, to;
    final Map<AccessMode, MethodHandle> accessors = new HashMap<>();
    final Random random = new Random(1);

    ForeignValues(String name, MemoryLayout layout) {
        this.name = name;
        this.layout = layout;
        size = layout.byteSize();
        from = ARENA.allocate(2 * size, 8);
        to = ARENA.allocate(2 * size, 8);
    }

    Object read(MemorySegment place) throws Throwable {
        return layout instanceof ValueLayout ? accessor(AccessMode.GET).invoke(place) : place.asSlice(0, size);
    }

    void write(MemorySegment place, Object value) throws Throwable {
        if (layout instanceof ValueLayout) accessor(AccessMode.SET).invoke(place, value);
        else place.copyFrom((MemorySegment) value);
    }

    /** From JDK 22 on, an access also takes an offset. */
    MethodHandle accessor(AccessMode mode) {
        return accessors.computeIfAbsent(mode, unused -> {
            MethodHandle accessor = layout.varHandle().toMethodHandle(mode);
            return Foreign.IS_21 ? accessor : MethodHandles.insertArguments(accessor, 1, 0L);
        });
    }

    /** The body must copy that many values from `from` to `to`. */
    void check(String how, int count, Check.Body body) throws Throwable {
        for (int round = 0; round < ROUNDS; round++) {
            for (long i = 0; i < 2 * size; i++)
                from.set(JAVA_BYTE, i, (byte) (layout == JAVA_BOOLEAN ? random.nextInt(2) : random.nextInt()));
            to.fill((byte) 0x55);
            body.run();
            Check.eq(from.asSlice(0, count * size).mismatch(to.asSlice(0, count * size)), -1, how + " of " + name);
        }
    }

    FunctionDescriptor late() {
        List<MemoryLayout> arguments = new ArrayList<>();
        for (Object value : CROWD) arguments.add(value instanceof Long ? JAVA_LONG : JAVA_DOUBLE);
        arguments.addAll(List.of(layout, layout, ADDRESS));
        return Foreign.takes(JAVA_BOOLEAN, arguments.toArray(MemoryLayout[]::new));
    }

    Object[] loading(Object... arguments) {
        List<Object> all = new ArrayList<>(List.of(arguments));
        if (layout instanceof GroupLayout) all.add(0, SegmentAllocator.prefixAllocator(to.asSlice(size)));
        return all.toArray();
    }

    void checkDowncalls(Linker.Option... options) throws Throwable {
        MethodHandle store = Foreign.link("store_" + name, Foreign.takes(null, layout, ADDRESS), options);
        check("store", 1, () -> store.invokeWithArguments(read(from), to));
        MethodHandle load = Foreign.link("load_" + name, Foreign.takes(layout, ADDRESS), options);
        check("load", 1, () -> write(to, load.invokeWithArguments(loading(from))));
        MethodHandle storeLate = Foreign.link("store_late_" + name, late(), options);
        check("late store", 2, () -> {
            List<Object> arguments = new ArrayList<>(CROWD);
            arguments.addAll(List.of(read(from), read(from.asSlice(size)), to));
            Check.eq(storeLate.invokeWithArguments(arguments), true, "the other arguments");
        });
    }

    void checkCapture() throws Throwable {
        MethodHandle load = Foreign.link("load_" + name, Foreign.takes(layout, ADDRESS), Foreign.ERRNO);
        MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
        check("load with errno", 1, () -> {
            write(to, load.invokeWithArguments(loading(state.fill((byte) 0), from)));
            Check.eq(state.get(JAVA_INT, 0), EDOM, "errno");
        });
    }

    static Object run(Body body, Object[] arguments) throws Throwable { return body.run(arguments); }

    void checkUpcall(String caller, int count, FunctionDescriptor descriptor, Body body) throws Throwable {
        MethodHandle target = MethodHandles.insertArguments(Foreign.method(ForeignValues.class, "run"), 0, body)
                .asCollector(Object[].class, descriptor.argumentLayouts().size()).asType(descriptor.toMethodType());
        MethodHandle call = Foreign.link(caller + "_" + name, Foreign.takes(null, ADDRESS, ADDRESS, ADDRESS));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment stub = Foreign.LINKER.upcallStub(target, descriptor, arena);
            check(caller, count, () -> call.invoke(stub, from, to));
        }
    }

    void checkUpcalls() throws Throwable {
        checkUpcall("pass", 1, Foreign.takes(null, layout, ADDRESS), arguments -> {
            Check.eq(arguments[1], MemorySegment.ofAddress(to.address()), "the place");
            write(to, arguments[0]);
            return null;
        });
        checkUpcall("fetch", 1, Foreign.takes(layout, ADDRESS),
                    arguments -> read(((MemorySegment) arguments[0]).reinterpret(size)));
        checkUpcall("pass_late", 2, late(), arguments -> {
            Check.eq(List.of(arguments).subList(0, CROWD.size()), CROWD, "the other arguments");
            write(to, arguments[CROWD.size()]);
            write(to.asSlice(size), arguments[CROWD.size() + 1]);
            return true;
        });
    }

    static void check(String name, MemoryLayout layout) throws Throwable {
        ForeignValues values = new ForeignValues(name, layout);
        values.checkDowncalls();
        values.checkDowncalls(Foreign.critical(false));
        values.checkCapture();
        values.checkUpcalls();
    }

    public static void main(String[] args) throws Throwable {
        for (ValueLayout layout : List.of(JAVA_BOOLEAN, JAVA_BYTE, JAVA_CHAR, JAVA_SHORT, JAVA_INT, JAVA_LONG,
                                          JAVA_FLOAT, JAVA_DOUBLE))
            check(layout.carrier().getName(), layout);
        check("pointer", ADDRESS);
        check("three_bytes", structLayout(sequenceLayout(3, JAVA_BYTE)));
        check("one_float", structLayout(JAVA_FLOAT));
        check("int_float", structLayout(JAVA_INT, JAVA_FLOAT));
        check("three_ints", structLayout(sequenceLayout(3, JAVA_INT)));
        check("three_floats", structLayout(sequenceLayout(3, JAVA_FLOAT)));
        check("two_longs", structLayout(JAVA_LONG, JAVA_LONG));
        check("two_doubles", structLayout(JAVA_DOUBLE, JAVA_DOUBLE));
        check("long_double", structLayout(JAVA_LONG, JAVA_DOUBLE));
        check("double_long", structLayout(JAVA_DOUBLE, JAVA_LONG));
        check("three_longs", structLayout(sequenceLayout(3, JAVA_LONG)));
        check("large", structLayout(sequenceLayout(65, JAVA_INT)));
        Check.passed();
    }
}
