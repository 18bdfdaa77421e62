import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import jdk.incubator.vector.*;

/**
 * Runs a kernel on random lanes, and compares what it gives with scalar code. Each trial has its own copy of the
 * kernel's class, in which the species and the operator are constants. The peak compiler must come to code for it
 * that allocates nothing, which it can only if it has lowered every operation.
 */
final class Trial {
    /** Works on the vector that starts at `at` in each array. */
    interface Kernel { void run(Trial trial, int at); }

    /** For a kernel's initializer. `operator` is whatever else the kernel wants as a constant. */
    record Subject(VectorSpecies<Object> species, Object operator) {}

    static final int LENGTH = 128, CALLS_THAT_SHOW_GARBAGE = 4096, MAX_ROUNDS = 6;
    static final boolean HAS_COMPILER = System.getProperty("java.vm.name").matches("Lungo.*Server.*");
    /** Forced deoptimizations box vectors. */
    static final boolean IS_GARBAGE_FREE =
        HAS_COMPILER && !ManagementFactory.getRuntimeMXBean().getInputArguments().toString().contains("DeoptimizeEvery");
    static final Random RANDOM = new Random(Long.getLong("seed", 1));
    static Subject subject;

    final VectorSpecies<Object> species;
    final Lanes type;
    final int count;
    final String what;
    final Subject own;
    Kernel kernel;

    /** The inputs. A test may change them until it runs the kernel, which reads the arrays below. */
    final long[] a = new long[LENGTH], b = new long[LENGTH], c = new long[LENGTH];
    final boolean[] chosen = new boolean[LENGTH];
    final int[] indices = new int[LENGTH];
    Object first, second, third;

    final Object[] results = new Object[6];
    final long[][] numbers = new long[8][LENGTH];

    @SuppressWarnings("unchecked")
    Trial(VectorSpecies<?> species, Object operator) {
        this.species = (VectorSpecies<Object>) species;
        own = new Subject(this.species, operator);
        type = Lanes.of(species);
        count = species.length();
        what = operator + " of " + species;
        for (int i = 0; i < LENGTH; i++) {
            a[i] = type.any(RANDOM);
            b[i] = RANDOM.nextInt(8) == 0 ? a[i] : type.any(RANDOM);
            c[i] = type.any(RANDOM);
            chosen[i] = RANDOM.nextBoolean();
        }
    }

    /** The shape of the largest vectors has classes of its own, and stands for the others of that size. */
    static List<VectorSpecies<?>> allSpecies() {
        List<VectorSpecies<?>> all = new ArrayList<>();
        for (Lanes type : Lanes.values())
            for (VectorShape shape : VectorShape.values())
                if (shape == VectorShape.S_Max_BIT || shape.vectorBitSize() != VectorShape.S_Max_BIT.vectorBitSize())
                    all.add(VectorSpecies.of(type.type, shape));
        return all;
    }

    /** Those of this release, by the names of their fields. */
    static <T> Map<String, T> operators(Class<T> kind) throws ReflectiveOperationException {
        Map<String, T> found = new TreeMap<>();
        for (Field field : VectorOperators.class.getFields())
            if (kind.isInstance(field.get(null))) found.put(field.getName(), kind.cast(field.get(null)));
        return found;
    }

    static long used() { return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(); }

    void call(int times) {
        for (int i = 0; i < times; i++) kernel.run(this, i * count % LENGTH);
    }

    void run(Class<? extends Kernel> template) throws Exception { run(template, true); }

    /** Without `isLowered`, the library does some of the work in Java, and may allocate. */
    void run(Class<? extends Kernel> template, boolean isLowered) throws Exception {
        subject = own;
        Class<?> copy = MethodHandles.lookup().defineHiddenClass(Check.classBytes(template.getName()), true).lookupClass();
        kernel = (Kernel) copy.getDeclaredConstructor().newInstance();
        first = type.array(a);
        second = type.array(b);
        third = type.array(c);
        for (int i = 0; i < results.length; i++) results[i] = java.lang.reflect.Array.newInstance(type.type, LENGTH);
        call(HAS_COMPILER ? LENGTH : LENGTH / count);
        for (int round = 0; IS_GARBAGE_FREE && isLowered; round++) {
            long before = used();
            call(CALLS_THAT_SHOW_GARBAGE);
            if (used() == before) return;
            Check.that(round < MAX_ROUNDS, template.getName() + " allocates for " + what);
        }
    }

    void compare(String which, int at, long got, long wanted) {
        if (got != wanted) Check.fail(String.format("%s, %s at %d: got %x, expected %x", what, which, at, got, wanted));
    }

    void expectLanes(int result, IntToLongFunction lane) {
        for (int i = 0; i < LENGTH; i++) compare("result " + result, i, type.get(results[result], i), lane.applyAsLong(i));
    }

    /** There is one for each vector, at its start. */
    void expectNumbers(int number, IntToLongFunction value) {
        for (int at = 0; at < LENGTH; at += count) compare("number " + number, at, numbers[number][at], value.applyAsLong(at));
    }

    long bits(int at, IntPredicate lane) {
        long bits = 0;
        for (int i = 0; i < count; i++) bits |= lane.test(at + i) ? 1L << i : 0;
        return bits;
    }

    int start(int lane) { return lane - lane % count; }
}
