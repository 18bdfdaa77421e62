// Two threads that load the same classes: circularity across them, and a loader that gives up its lock.
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

public class LoadingThreads {
    /** A extends B extends A. Each thread holds its own class's lock before either asks for a superclass. */
    static class Circle extends ClassLoader {
        static { registerAsParallelCapable(); }

        final CountDownLatch bothLocked = new CountDownLatch(2);

        @Override protected Class<?> findClass(String name) {
            bothLocked.countDown();
            Check.run(bothLocked::await);
            String superName = name.equals("A") ? "B" : "A";
            byte[] bytes = new ClassWorld().aClass(name, superName).writer.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Not parallel capable, and waits on itself in the middle of a load. */
    static class Yielding extends ClassWorld {
        final AtomicInteger requests = new AtomicInteger();

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals("Wanted") && requests.incrementAndGet() == 1) Check.run(this::wait);
            return super.loadClass(name, resolve);
        }
    }

    public static void main(String[] args) throws Exception {
        Circle circle = new Circle();
        Check.join(Check.start(2, i -> Check.thrown(ClassCircularityError.class, () -> Class.forName(i == 0 ? "A" : "B", false, circle))));

        Yielding yielding = new Yielding();
        yielding.aClass("Wanted", ClassWorld.OBJECT);
        Thread first = Check.start(() -> Class.forName("Wanted", false, yielding));
        Check.until(() -> yielding.requests.get() == 1, "the first request");
        Thread.currentThread().interrupt();
        Check.eq(Class.forName("Wanted", false, yielding).getName(), "Wanted", "the second thread's class");
        Check.that(Thread.interrupted(), "its interrupt is kept");
        first.join();
        Check.eq(yielding.requests.get(), 1, "requests");
    }
}
