import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** 2,000 classes of each kind, or ten times as many. */
public class Classes {
    public static class Numbered00000000 implements IntSupplier {
        @Override public int getAsInt() { return "00000000".length() / 8; }
    }

    interface Definer { Class<?> define(int number) throws Throwable; }

    static final int COUNT = 2000 * Growth.SCALE;
    static final List<Class<?>> classes = new ArrayList<>();

    static long defineAndCall(Definer definer) throws Throwable {
        long sum = 0;
        for (int i = 0; i < COUNT; i++) {
            classes.add(definer.define(i));
            sum += ((IntSupplier) classes.get(classes.size() - 1).getConstructor().newInstance()).getAsInt();
        }
        return sum;
    }

    static long makeProxies() {
        for (int i = 0; i < COUNT / 4; i++)
            classes.add(Proxy.newProxyInstance(new ClassFiles.Loader(), new Class<?>[] {Runnable.class}, (self, method, arguments) -> null).getClass());
        return COUNT / 4;
    }

    static long unload() {
        WeakReference<Class<?>> one = new WeakReference<>(classes.get(COUNT + COUNT / 2));
        classes.clear();
        System.gc();
        return one.refersTo(null) ? 1 : 0;
    }

    public static void main(String[] args) throws Throwable {
        byte[] file = ClassFiles.of(Numbered00000000.class);
        ClassFiles.Loader loader = new ClassFiles.Loader();
        Growth.step("Classes in one loader", COUNT, () -> defineAndCall(number -> loader.define(ClassFiles.numbered(file, number))));
        Growth.step("Classes of one name, a loader each", COUNT, () -> defineAndCall(number -> new ClassFiles.Loader().define(file)));
        Growth.step("Hidden classes", COUNT, () -> defineAndCall(number -> MethodHandles.lookup().defineHiddenClass(file, true).lookupClass()));
        Growth.step("Proxy classes, a module each", COUNT / 4, Classes::makeProxies);
        Growth.measureCollections("classes");
        Growth.measure("Unloading classes", 1, Classes::unload);
    }
}
