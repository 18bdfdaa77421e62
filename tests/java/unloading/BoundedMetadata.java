// Hidden classes, lambdas and proxies made in a loop fit a small Metaspace; keeping them all exhausts it.
// options: -Xmx512m -Xms512m -XX:MaxMetaspaceSize=12m
import java.lang.invoke.MethodHandles;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

public class BoundedMetadata {
    static final int HIDDEN_CLASSES = 12_000, LOADERS = 300;

    public static class Seven implements IntSupplier {
        @Override public int getAsInt() { return 7; }
    }

    public static class WithLambda implements IntSupplier {
        @Override public int getAsInt() {
            IntSupplier lambda = () -> 8;
            return lambda.getAsInt();
        }
    }

    static IntSupplier hidden(byte[] bytes) throws Exception {
        return Loaders.instanceOf(MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass());
    }

    static void useOneLoader() throws Exception {
        Class<?> type = Loaders.copyOf(WithLambda.class);
        Check.eq(Loaders.<IntSupplier>instanceOf(type).getAsInt(), 8, "a lambda's result");
        Class<?>[] interfaces = {IntSupplier.class};
        Object proxy = Proxy.newProxyInstance(type.getClassLoader(), interfaces, (self, method, arguments) -> 9);
        Check.eq(((IntSupplier) proxy).getAsInt(), 9, "a proxy's result");
    }

    static OutOfMemoryError exhaust(byte[] bytes) {
        List<Class<?>> kept = new ArrayList<>();
        try {
            for (;;) kept.add(new Loaders.Isolated(null).define(bytes));
        } catch (OutOfMemoryError error) {
            return error;
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        byte[] bytes = Check.classBytes("BoundedMetadata$Seven");
        for (int i = 0; i < HIDDEN_CLASSES; i++) Check.eq(hidden(bytes).getAsInt(), 7, "a hidden class's result");
        Check.that(classes.getUnloadedClassCount() > 0, "metadata alone brings a collection");
        for (int i = 0; i < LOADERS; i++) useOneLoader();
        long made = HIDDEN_CLASSES + 3 * LOADERS;
        Check.collectUntil(() -> classes.getUnloadedClassCount() > made - 50, "nearly all are unloaded");
        Check.that(classes.getTotalLoadedClassCount() >= made, "the total counts the unloaded too");

        OutOfMemoryError[] error = new OutOfMemoryError[1];
        Check.apart(() -> error[0] = exhaust(bytes));
        Check.eq(error[0].getMessage(), "Metaspace", "the error's message");
        Check.eq(hidden(bytes).getAsInt(), 7, "a class made after the error");
        Check.passed();
    }
}
