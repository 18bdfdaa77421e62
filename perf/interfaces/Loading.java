import java.lang.invoke.*;
import java.lang.reflect.Proxy;
import java.util.function.IntSupplier;

/** Defining and linking classes, and compiling them. */
public class Loading {
    public static class Small implements IntSupplier {
        @Override public int getAsInt() { return 5; }
    }

    static int five() { return 5; }

    static long instantiate(Class<?> type) throws ReflectiveOperationException {
        return ((IntSupplier) type.getConstructor().newInstance()).getAsInt();
    }

    static String largeSource(int methods) {
        StringBuilder source = new StringBuilder("public class Made implements java.util.function.IntSupplier {");
        for (int i = 0; i < methods; i++)
            source.append("int m" + i + "(java.util.List<String> list) { int sum = " + i + "; for (String s : list) sum += s.length(); return sum; }");
        return source + "public int getAsInt() { return 5; } }";
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType toInt = MethodType.methodType(int.class);
        MethodHandle five = lookup.findStatic(Loading.class, "five", toInt);
        String source = largeSource(200);
        byte[] small = ClassFiles.of(Small.class), large = ClassFiles.compile(source);
        Timing.measure("A small class in a new loader", 5, () -> instantiate(new ClassFiles.Loader().define(small)));
        Timing.measure("A class of 200 methods in a new loader", 5, () -> instantiate(new ClassFiles.Loader().define(large)));
        Timing.measure("The same, and getDeclaredMethods", 201, () -> new ClassFiles.Loader().define(large).getDeclaredMethods().length);
        Timing.measure("A hidden class", 5, () -> instantiate(lookup.defineHiddenClass(small, true).lookupClass()));
        Timing.measure("Linking a lambda", 5, () -> {
            CallSite site = LambdaMetafactory.metafactory(lookup, "getAsInt", MethodType.methodType(IntSupplier.class), toInt, five, toInt);
            return ((IntSupplier) site.getTarget().invokeExact()).getAsInt();
        });
        Timing.measure("A proxy class in a new loader", 5, () -> ((IntSupplier) Proxy.newProxyInstance(
                new ClassFiles.Loader(), new Class<?>[] {IntSupplier.class}, (self, method, arguments) -> 5)).getAsInt());
        MutableCallSite site = new MutableCallSite(five);
        Timing.measure("MutableCallSite.setTarget", 5, () -> { site.setTarget(five); return (int) site.getTarget().invokeExact(); });
        Timing.measure("javac on 200 methods, in a young VM", large.length, () -> ClassFiles.compile(source).length);
    }
}
