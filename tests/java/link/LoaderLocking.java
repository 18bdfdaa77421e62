// The VM locks only loaders that are not parallel capable, asks once per name, and names hidden classes.
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

public class LoaderLocking {
    static class Serial extends ClassLoader {
        final List<String> asked = new ArrayList<>();

        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            asked.add(name + " " + Thread.holdsLock(this));
            return name.equals("Impostor") ? String.class : super.loadClass(name);
        }
    }

    static class Parallel extends ClassLoader {
        static { registerAsParallelCapable(); }
        boolean wasLocked = true;

        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            wasLocked = Thread.holdsLock(this);
            return super.loadClass(name);
        }
    }

    static void locks() throws Exception {
        Serial serial = new Serial();
        Class.forName("java.util.BitSet", false, serial);
        Check.eq(Class.forName("[[Ljava.util.BitSet;", false, serial), java.util.BitSet[][].class, "array class");
        Check.eq(serial.asked, List.of("java.util.BitSet true"), "requests");
        Check.thrown(ClassNotFoundException.class, () -> Class.forName("Impostor", false, serial));
        Parallel parallel = new Parallel();
        Class.forName("java.util.BitSet", false, parallel);
        Check.that(!parallel.wasLocked, "a parallel-capable loader is not locked");
    }

    /** Threads that race for classes of the boot loader, and for their array classes, all get the same. */
    static void races() {
        String[] names = {"java.util.concurrent.Phaser", "java.util.concurrent.Exchanger", "[[[Ljava.text.RuleBasedCollator;"};
        Class<?>[][] seen = new Class<?>[4][names.length];
        Check.join(Check.start(seen.length, thread -> {
            for (int i = 0; i < names.length; i++)
                seen[thread][i] = Class.forName(names[i], false, null);
        }));
        for (Class<?>[] classes : seen)
            Check.eq(List.of(classes), List.of(seen[0]), "classes");
    }

    static void hidden() throws Exception {
        byte[] bytes = new ClassWorld().aClass("Ghost", ClassWorld.OBJECT).run(ClassWorld.make("Ghost")).writer.toByteArray();
        Class<?> ghost = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        Class<?> mate = MethodHandles.lookup().defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.NESTMATE).lookupClass();
        Check.that(ghost.getName().matches("Ghost/0x[0-9a-f]{16}"), ghost.getName());
        Check.eq(ghost.arrayType().getName(), "[L" + ghost.getName() + ";", "name of its array class");
        Check.eq(ghost.getMethod("run").invoke(null).getClass(), ghost, "it can name itself");
        Check.eq(ghost.getNestHost(), ghost, "host");
        Check.eq(mate.getNestHost(), LoaderLocking.class, "host of a nestmate");
        Check.thrown(ClassNotFoundException.class, () -> Class.forName("Ghost"));
    }

    public static void main(String[] args) throws Exception {
        locks();
        races();
        hidden();
    }
}
