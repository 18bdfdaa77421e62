// options: -Xbatch -XX:-DontCompileHugeMethods
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Methods of 25 parts and classes of 400 members, or ten times as many. A call waits for its method's compile. */
public class Methods {
    static final int PARTS = 25 * Growth.SCALE, MEMBERS = 400 * Growth.SCALE, CALLS = 20_000;

    static String repeated(int count, IntFunction<String> part) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) text.append(part.apply(i));
        return text.toString();
    }

    static byte[] compile(String members, String body) {
        return ClassFiles.compile("public class Made implements java.util.function.IntUnaryOperator { int[] a = new int[8];" + members
                + "public int applyAsInt(int x) { int n = 0;" + body + "return n; } }");
    }

    static IntUnaryOperator instantiate(byte[] file) throws ReflectiveOperationException {
        return (IntUnaryOperator) new ClassFiles.Loader().define(file).getConstructor().newInstance();
    }

    /** Each part adds 1 to `n`. */
    static long callOften(IntUnaryOperator method) {
        long sum = 0;
        for (int i = 0; i < CALLS; i++) sum += method.applyAsInt(i);
        return sum / CALLS;
    }

    static void measure(String parts, IntFunction<String> part) throws Throwable {
        String name = "Loading, compiling and running a method of " + parts;
        if (!Timing.isWanted(name)) return;
        byte[] file = compile("", repeated(PARTS, part));
        Growth.step(name, PARTS, () -> callOften(instantiate(file)));
    }

    public static void main(String[] args) throws Throwable {
        callOften(x -> x); /* The compilers have started before anything is timed. */
        measure("branches", i -> "if ((x + " + i + ") % 3 == 0) a[x & 7]++; else a[1] ^= x; n++;");
        measure("loops", i -> "for (int i = 0; i < (x & 3); i++) a[i] += " + i + "; n++;");
        measure("handlers", i -> "try { n += a[x & 7] + 1; } catch (RuntimeException e) { n = " + i + "; }");
        measure("locals", i -> "int v" + i + " = a[x & 7] + 1; if (x == -1) a[0] = v" + i / 2 + "; n += v" + i / 2 + ";");
        measure("allocations", i -> "n += new int[] {x, 1}[1];");
        byte[] wide = compile(repeated(MEMBERS, i -> "int f" + i + " = 1; public int m" + i + "() { return f" + i + "; }"),
                repeated(MEMBERS, i -> "n += m" + i + "();"));
        Growth.measure("Linking a class's members", MEMBERS, () -> instantiate(wide).applyAsInt(0));
        Growth.measure("Reflecting a class's members", MEMBERS + 1, () -> instantiate(wide).getClass().getDeclaredMethods().length);
    }
}
