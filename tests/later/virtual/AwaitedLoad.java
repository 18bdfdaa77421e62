// A virtual thread keeps its carrier while the VM's class loading has it wait, since native code may lie below.
// options: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import java.util.List;

public class AwaitedLoad {
    static volatile boolean mayLoad, hasOtherRun;

    /** It is not parallel capable, and gives up its lock in the midst of a load. */
    static final class Slow extends ClassLoader {
        @Override protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            while (!mayLoad) Check.run(this::wait);
            return super.loadClass(name, resolve);
        }
    }

    public static void main(String[] args) throws Exception {
        Slow loader = new Slow();
        Check.Body load = () -> Check.eq(Class.forName("java.util.BitSet", false, loader), java.util.BitSet.class, "the class");
        Thread first = Check.start(load);
        Virtual.await(List.of(first), Thread.State.WAITING);
        Thread second = Virtual.start(load);
        Virtual.await(List.of(second), Thread.State.WAITING);
        Thread other = Virtual.start(() -> hasOtherRun = true);
        other.join(200);
        Check.that(!hasOtherRun, "the only carrier is kept");
        mayLoad = true;
        synchronized (loader) { loader.notifyAll(); }
        Check.join(List.of(first, second, other));
        Check.passed();
    }
}
