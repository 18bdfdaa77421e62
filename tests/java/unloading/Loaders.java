import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.Callable;

/** Classes that can be unloaded, for the cases that check it. */
final class Loaders {
    /** Defines its own copies of the named classes, and asks its parent for the rest. */
    static final class Isolated extends ClassLoader {
        private final Set<String> own;

        Isolated(ClassLoader parent, String... own) {
            super(parent);
            this.own = Set.of(own);
        }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!own.contains(name)) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            try {
                return loaded != null ? loaded : define(Check.classBytes(name));
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    /** A copy of the class in a loader of its own. */
    static Class<?> copyOf(Class<?> original) throws ClassNotFoundException {
        return new Isolated(Loaders.class.getClassLoader(), original.getName()).loadClass(original.getName());
    }

    @SuppressWarnings("unchecked")
    static <T> T instanceOf(Class<?> type) throws ReflectiveOperationException {
        return (T) type.getConstructor().newInstance();
    }

    /** Runs the body on a thread that then ends, so that no stack keeps what it made. */
    static Reference<?> weakly(Callable<?> body) {
        Reference<?>[] result = new Reference<?>[1];
        Check.apart(() -> result[0] = new WeakReference<>(body.call()));
        return result[0];
    }

    static void expectGone(Reference<?> reference, String what) {
        Check.collectUntil(() -> reference.refersTo(null), what);
    }

    static void expectKept(Reference<?> reference, String what) {
        System.gc();
        System.gc();
        Check.that(!reference.refersTo(null), what);
    }
}
