// What a compiled method allocated and dropped is gone after the next System.gc(), which is compiled too.
// options: -XX:+IgnoreUnrecognizedVMOptions -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=20
import java.lang.ref.WeakReference;

public class CollectionFromCompiledCode {
    static WeakReference<Object> latest;

    static void allocateAndDrop() {
        latest = new WeakReference<>(new Object());
    }

    public static void main(String[] args) {
        for (int round = 0; round < 40; round++) {
            allocateAndDrop();
            System.gc();
            Check.that(latest.refersTo(null), "collected in round " + round);
        }
        Check.passed();
    }
}
