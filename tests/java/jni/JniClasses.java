// JNI's functions for classes, members, exceptions and monitors, and that its table has no gap.
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

public class JniClasses {
    static boolean lazyIsInitialized;

    static class Lazy {
        static { lazyIsInitialized = true; }
    }

    static class Broken {
        static { if (true) throw new IllegalStateException(); }
    }

    interface Constants { int ANSWER = 42; }

    static class Parent implements Constants {
        int inherited = 5;

        Parent(int unused) {}

        int twice(int value) { return 2 * value; }
    }

    static class Child extends Parent {
        Child() { super(0); }
    }

    static native void checkTable();
    static native void checkClasses(Class<?> primitive);
    static native void checkMembers(Child child);
    static native void checkReflection(Child child, Method method, Constructor<?> constructor, Field field);
    static native Class<?> define(String name, ClassLoader loader, byte[] bytes);
    static native Module moduleOf(Object type);
    static native void checkExceptions(Throwable sample);
    static native void describe(Throwable throwable);
    static native Object throwAndReturn();
    static native int lock(Object object);
    static native int unlock(Object object);

    static void checkDefinition() throws Exception {
        ClassLoader loader = new ClassLoader(null) {};
        byte[] bytes = Check.classBytes("JniClasses$Constants");
        Class<?> defined = define("JniClasses$Constants", loader, bytes);
        Check.that(defined.getClassLoader() == loader && defined != Constants.class, "defined in its loader");
        Check.thrown(LinkageError.class, () -> define(null, loader, bytes));
        Check.thrown(NoClassDefFoundError.class, () -> define("Other", loader, bytes));
        Check.thrown(ClassFormatError.class, () -> define("Short", loader, new byte[3]));
    }

    static void checkDescription() {
        PrintStream original = System.err;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setErr(new PrintStream(output));
        describe(new IllegalStateException("described"));
        System.setErr(original);
        Check.that(output.toString().contains("IllegalStateException: described\n\tat JniClasses."), "description");
    }

    static void checkMonitors() {
        Object object = new Object();
        Check.eq(lock(object), 0, "MonitorEnter");
        Check.that(Thread.holdsLock(object), "held after the native method returned");
        Check.eq(unlock(object), 0, "MonitorExit");
        Check.that(!Thread.holdsLock(object), "released");
        Check.thrown(IllegalMonitorStateException.class, () -> unlock(object));
        Check.thrown(NullPointerException.class, () -> lock(null));
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_classes");
        checkTable();
        checkClasses(int.class);
        Check.that(lazyIsInitialized, "FindClass initializes");
        checkMembers(new Child());
        checkReflection(new Child(), Parent.class.getDeclaredMethod("twice", int.class),
                Child.class.getDeclaredConstructor(), Parent.class.getDeclaredField("inherited"));
        checkDefinition();
        Check.eq(moduleOf(int[].class), Object.class.getModule(), "module of an array");
        Check.eq(moduleOf(Child.class), JniClasses.class.getModule(), "unnamed module");
        Check.thrown(NullPointerException.class, () -> moduleOf(null));
        Check.thrown(IllegalArgumentException.class, () -> moduleOf("not a class"));

        checkExceptions(new ArithmeticException("sample"));
        checkDescription();
        StackTraceElement top = Check.thrown(java.io.IOException.class, JniClasses::throwAndReturn).getStackTrace()[0];
        Check.eq(top.toString(), "JniClasses.throwAndReturn(Native Method)", "top frame");
        checkMonitors();
        Check.passed();
    }
}
