// The call sites that javac emits: lambdas, method references, string concatenation and records' methods.
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;

public class CompilerCallSites {
    record Entry(String key, double weight, byte rank) {}

    interface Greeter {
        private String word() { return "hello"; }
        default Supplier<String> greeting() { return this::word; }
    }

    static Supplier<Object> constant() { return () -> "constant"; }

    static void lambdas() {
        long offset = 1L << 33;
        LongBinaryOperator add = (left, right) -> left + right + offset;
        Check.eq(add.applyAsLong(1, 2), offset + 3, "capturing");
        Check.that(constant() == constant(), "a call site is linked once");
        Function<CharSequence, Integer> length = CharSequence::length;
        Function<String, StringBuilder> construct = StringBuilder::new;
        IntFunction<int[]> array = int[]::new;
        Check.eq(array.apply(length.apply(construct.apply("four"))).length, 4, "method references");
        Check.eq(new Greeter() {}.greeting().get(), "hello", "a private interface method");
    }

    static void serializedLambda() throws Exception {
        var bytes = new ByteArrayOutputStream();
        String captured = "kept";
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject((Supplier<String> & Serializable) () -> captured);
        }
        var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        Check.eq(((Supplier<?>) in.readObject()).get(), "kept", "deserialized");
    }

    static String join(boolean z, char c, long j, float f, Object o) { return z + "\1" + c + j + "/" + f + o; }

    public static void main(String[] arguments) throws Exception {
        lambdas();
        serializedLambda();
        Check.eq(join(true, '\u20ac', Long.MIN_VALUE, 0.5f, null), "true\1\u20ac-9223372036854775808/0.5null", "joined");
        Entry entry = new Entry("k", Double.NaN, (byte) -1);
        Check.eq(entry.toString(), "Entry[key=k, weight=NaN, rank=-1]", "toString");
        Check.eq(entry, new Entry("k", Double.NaN, (byte) -1), "equals");
        Check.eq(entry.hashCode(), ("k".hashCode() * 31 + Double.hashCode(Double.NaN)) * 31 - 1, "hashCode");
    }
}
