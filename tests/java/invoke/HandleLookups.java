// Direct method handles of every kind, what they reveal, and why a lookup fails.
// options: -ea -esa
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

public class HandleLookups {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final MethodType TEXT = methodType(String.class);

    interface Named {
        default String name() { return "default"; }
        String title();
    }
    abstract static class Base implements Named {
        String open() { return "base"; }
        final String fixed() { return "fixed"; }
        abstract String missing();
    }
    static class Derived extends Base {
        static long total;
        short small;
        static MethodHandles.Lookup lookup() { return MethodHandles.lookup(); }
        @Override String open() { return "derived"; }
        @Override String missing() { return "present"; }
        @Override public String title() { return "title"; }
    }
    static boolean lateIsInitialized;
    static class Late {
        static { lateIsInitialized = true; }
        static String run() { return "late"; }
    }

    static void calls(MethodHandle handle, String result, String revealed) throws Throwable {
        Check.eq((String) handle.invoke(new Derived()), result, revealed);
        Check.eq(Derived.lookup().revealDirect(handle).toString(), revealed + ":()String", "revealed");
    }

    static void methods() throws Throwable {
        calls(LOOKUP.findVirtual(Base.class, "open", TEXT), "derived", "invokeVirtual HandleLookups$Base.open");
        calls(LOOKUP.findVirtual(Derived.class, "fixed", TEXT), "fixed", "invokeVirtual HandleLookups$Base.fixed");
        calls(LOOKUP.findVirtual(Named.class, "title", TEXT), "title", "invokeInterface HandleLookups$Named.title");
        calls(LOOKUP.findVirtual(Base.class, "title", TEXT), "title", "invokeVirtual HandleLookups$Base.title");
        calls(LOOKUP.findVirtual(Base.class, "name", TEXT), "default", "invokeVirtual HandleLookups$Base.name");
        calls(LOOKUP.unreflect(Named.class.getMethod("name")), "default", "invokeInterface HandleLookups$Named.name");
        calls(Derived.lookup().findSpecial(Base.class, "open", TEXT, Derived.class), "base",
                "invokeSpecial HandleLookups$Base.open");
        Check.eq((String) LOOKUP.findVirtual(List.class, "toString", TEXT).invoke(List.of(1)), "[1]", "Object's");
        MethodHandle clone = MethodHandles.publicLookup().findVirtual(int[].class, "clone", methodType(Object.class));
        Check.eq(((int[]) clone.invoke(new int[3])).length, 3, "an array's clone");
        Check.thrown(NullPointerException.class, () -> LOOKUP.findVirtual(Base.class, "fixed", TEXT).invoke(null));

        MethodHandle late = LOOKUP.findStatic(Late.class, "run", TEXT);
        Check.that(!lateIsInitialized, "a lookup initializes nothing");
        Check.that(((String) late.invokeExact()).equals("late") && lateIsInitialized, "the call does");
        Check.thrown(WrongMethodTypeException.class, () -> { Object wrong = late.invokeExact(); });
    }

    static void fields() throws Throwable {
        Derived derived = (Derived) LOOKUP.findConstructor(Derived.class, methodType(void.class)).invokeExact();
        LOOKUP.findSetter(Derived.class, "small", short.class).invokeExact(derived, (short) -2);
        Check.eq((short) LOOKUP.unreflectGetter(Derived.class.getDeclaredField("small")).invokeExact(derived), -2, "field");
        LOOKUP.findStaticSetter(Derived.class, "total", long.class).invokeExact(1L << 40);
        Check.eq(Derived.total, 1L << 40, "static field");
    }

    static void fails(Class<? extends Throwable> type, Class<?> cause, Check.Body lookup) {
        Throwable found = Check.thrown(type, lookup).getCause();
        Check.eq(found == null ? null : found.getClass(), cause, "cause");
    }

    static void failures() {
        fails(NoSuchMethodException.class, NoSuchMethodError.class, () -> LOOKUP.findVirtual(Base.class, "none", TEXT));
        fails(NoSuchMethodException.class, NoSuchMethodError.class, () -> LOOKUP.findVirtual(int.class, "none", TEXT));
        fails(NoSuchFieldException.class, NoSuchFieldError.class, () -> LOOKUP.findGetter(Base.class, "none", int.class));
        fails(IllegalAccessException.class, IncompatibleClassChangeError.class,
                () -> LOOKUP.findStatic(Base.class, "open", TEXT));
        fails(IllegalAccessException.class, IllegalAccessError.class,
                () -> LOOKUP.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        fails(IllegalAccessException.class, null, () -> LOOKUP.findGetter(String.class, "value", byte[].class));
        fails(IllegalAccessException.class, AbstractMethodError.class,
                () -> Derived.lookup().findSpecial(Base.class, "missing", TEXT, Derived.class));
    }

    static void polymorphicMethods() throws Throwable {
        MethodHandle constant = MethodHandles.constant(String.class, "value");
        Check.eq((String) LOOKUP.findVirtual(MethodHandle.class, "invokeExact", TEXT).invokeExact(constant), "value", "invoker");
        var reflected = MethodHandle.class.getMethod("invoke", Object[].class);
        Throwable cause = Check.thrown(InvocationTargetException.class,
                () -> reflected.invoke(constant, (Object) new Object[0])).getCause();
        Check.eq(cause.toString(),
                "java.lang.UnsupportedOperationException: MethodHandle.invoke cannot be invoked reflectively", "cause");
        Check.thrown(UnsupportedOperationException.class, () -> LOOKUP.unreflect(reflected).invoke(constant));
    }

    public static void main(String[] arguments) throws Throwable {
        methods();
        fields();
        failures();
        polymorphicMethods();
    }
}
