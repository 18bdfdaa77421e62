// Method.invoke and Constructor.newInstance: selection, widening, boxing, wrapping and bad arguments.
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;

public class ReflectiveCalls {
    interface Named { default String name() { return "default"; } }
    static class Base implements Named {
        private String secret() { return "base"; }
        String open() { return "base"; }
    }
    static class Derived extends Base {
        Derived(long size) { if (size < 0) throw new ArithmeticException(); }
        private String secret() { return "derived"; }
        @Override String open() { return "derived"; }
    }
    static class Broken {
        static { if (true) throw new IllegalStateException(); }
        static void run() {}
    }

    static String show(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {
        return z + " " + b + " " + c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + text;
    }

    static byte negative() { return -1; }
    static char high() { return '\uffff'; }
    static void nothing() {}
    static void fail() { throw new UnsupportedOperationException("inside"); }
    static void takeShort(short value) {}

    static Method own(String name) {
        for (Method method : ReflectiveCalls.class.getDeclaredMethods())
            if (method.getName().equals(name)) return method;
        throw new AssertionError(name);
    }

    /** From JDK 21 on the message is the library's. */
    static void refused(String message, Check.Body call) {
        String given = Check.thrown(IllegalArgumentException.class, call).getMessage();
        if (Check.RELEASE == 17) Check.eq(given, message, "message");
    }

    static void values() throws Exception {
        Check.eq(own("show").invoke(null, true, (byte) -2, 'c', (byte) -3, 'A', -5, 1L << 40, 0.5f, null),
                "true -2 c -3 65 -5 " + Float.valueOf(1L << 40) + " 0.5 null", "widened arguments");
        Check.eq(own("negative").invoke(null), (byte) -1, "byte result");
        Check.eq(own("high").invoke(null), '\uffff', "char result");
        Check.eq(own("nothing").invoke("ignored", (Object[]) null), null, "void result");
    }

    static void selection() throws Exception {
        Object derived = Derived.class.getDeclaredConstructor(long.class).newInstance(3);
        Check.eq(Base.class.getDeclaredMethod("open").invoke(derived), "derived", "virtual");
        Check.eq(Base.class.getDeclaredMethod("secret").invoke(derived), "base", "private");
        Check.eq(Named.class.getMethod("name").invoke(derived), "default", "interface");
        Check.eq(Object.class.getMethod("equals", Object.class).invoke(new int[0], derived), false, "on an array");
    }

    static void failures() {
        refused("wrong number of arguments", () -> own("takeShort").invoke(null));
        refused("argument type mismatch", () -> own("takeShort").invoke(null, 'c'));
        refused("argument type mismatch", () -> own("takeShort").invoke(null, "text"));
        refused("argument type mismatch", () -> String.class.getMethod("concat", String.class).invoke("", 1));
        refused(null, () -> own("takeShort").invoke(null, (Object) null));
        refused("object is not an instance of declaring class", () -> Named.class.getMethod("name").invoke(""));
        Check.thrown(NullPointerException.class, () -> String.class.getMethod("length").invoke(null));
        Check.thrown(ExceptionInInitializerError.class, () -> Broken.class.getDeclaredMethod("run").invoke(null));

        var wrapped = Check.thrown(InvocationTargetException.class, () -> own("fail").invoke(null));
        Check.eq(wrapped.getTargetException().getMessage(), "inside", "target");
        wrapped = Check.thrown(InvocationTargetException.class,
                () -> Derived.class.getDeclaredConstructor(long.class).newInstance(-1));
        Check.eq(wrapped.getCause().getClass(), ArithmeticException.class, "from a constructor");
    }

    /** After some calls the library switches to an accessor that it generates. */
    static void repeated() throws Exception {
        Method secret = Base.class.getDeclaredMethod("secret");
        var constructor = Derived.class.getDeclaredConstructor(long.class);
        for (int i = 0; i < 40; i++)
            Check.eq(secret.invoke(constructor.newInstance(i)), "base", "call " + i);
    }

    static void proxies() {
        Object proxy = Proxy.newProxyInstance(Named.class.getClassLoader(), new Class<?>[] {Named.class, List.class},
                (self, method, arguments) -> method.getReturnType() == int.class ? (Object) 4 : method.getName());
        Check.eq(((Named) proxy).name() + ((List<?>) proxy).size(), "name4", "proxy");
    }

    public static void main(String[] arguments) throws Exception {
        values();
        selection();
        failures();
        repeated();
        proxies();
    }
}
