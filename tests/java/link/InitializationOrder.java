// Which supertypes are initialized and in what order, and what a failure leaves behind (JVMS 5.5).
import java.util.ArrayList;
import java.util.List;

public class InitializationOrder {
    static final List<String> order = new ArrayList<>();

    static Object note(String name) {
        order.add(name);
        return name;
    }

    interface Top { Object TOP = note("Top"); default void top() { } }
    interface Plain extends Top { Object PLAIN = note("Plain"); void plain(); }
    interface Second { Object SECOND = note("Second"); default void second() { } }
    interface Unused { Object UNUSED = note("Unused"); default void unused() { } }
    interface Alone extends Unused { Object ALONE = note("Alone"); }
    static class Base { static Object inherited = note("Base"); }
    static class Skipped extends Base { static { note("Skipped"); } }

    static class Derived extends Base implements Plain, Second {
        static final String CONSTANT = "constant";
        static final long WIDE = 1L << 40;
        static { note("Derived"); }
        public void plain() { }
    }

    static class Broken { static { if (order != null) throw new IllegalStateException("no settings"); } }

    public static void main(String[] args) throws Exception {
        Check.eq(Skipped.inherited, "Base", "an inherited static");
        Check.eq(Alone.ALONE, "Alone", "an interface's field");
        new Derived();
        Check.eq(order, List.of("Base", "Alone", "Top", "Second", "Derived"), "order");
        Check.that(Derived.class.getDeclaredField("CONSTANT").get(null) == "constant", "an interned ConstantValue");
        Check.eq(Derived.class.getDeclaredField("WIDE").getLong(null), 1L << 40, "a long ConstantValue");

        Check.thrown(ExceptionInInitializerError.class, () -> new Broken());
        Throwable cause = Check.thrown(NoClassDefFoundError.class, () -> new Broken()).getCause();
        Check.eq(cause.toString(), "java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: "
                 + "no settings [in thread \"main\"]", "cause of a later failure");
        Check.eq(cause.getStackTrace()[0].getMethodName(), "<clinit>", "its stack trace");
    }
}
