// Overriding across packages, default methods, and the errors of a failed selection (JVMS 5.4.5, 5.4.6).
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
public class MethodSelection extends ClassWorld {
    void selects(int opcode, String named, String receiver, String expected) throws Throwable {
        Check.eq(run(call(opcode, named, receiver)), expected, named + ".m on a " + receiver);
    }

    void packagePrivate() throws Throwable {
        aClass("p/A", OBJECT).m(0);
        aClass("q/B", "p/A").m(ACC_PUBLIC);
        aClass("p/C", "q/B").m(ACC_PUBLIC);
        aClass("q/D", "p/C").m(ACC_PUBLIC);
        selects(INVOKEVIRTUAL, "p/A", "q/B", "p/A");
        selects(INVOKEVIRTUAL, "q/B", "q/B", "q/B");
        selects(INVOKEVIRTUAL, "p/A", "p/C", "p/C");
        selects(INVOKEVIRTUAL, "q/B", "p/C", "p/C");
        selects(INVOKEVIRTUAL, "p/A", "q/D", "q/D");

        aClass("p/Wide", OBJECT).m(ACC_PUBLIC);
        aClass("p/Narrow", "p/Wide").m(0);
        aClass("q/Foreign", "p/Narrow").m(ACC_PUBLIC);
        aClass("p/Private", "p/Wide").m(ACC_PRIVATE);
        selects(INVOKEVIRTUAL, "p/Wide", "q/Foreign", "q/Foreign");
        selects(INVOKEVIRTUAL, "p/Narrow", "q/Foreign", "p/Narrow");
        selects(INVOKEVIRTUAL, "p/Wide", "p/Private", "p/Wide");
        add(new Type(V1_6, ACC_PUBLIC | ACC_SUPER, "q/Old", "p/Narrow")).m(ACC_PUBLIC);
        selects(INVOKEVIRTUAL, "p/Wide", "q/Old", "p/Narrow");
    }

    void defaults() throws Throwable {
        anInterface("p/I").m(ACC_PUBLIC);
        anInterface("p/J", "p/I").m(ACC_PUBLIC);
        anInterface("p/Bare").m(ACC_PUBLIC | ACC_ABSTRACT);
        aClass("p/OfI", OBJECT, "p/I", "p/Bare");
        aClass("p/OfJ", "p/OfI", "p/J");
        aClass("p/Own", "p/OfJ").m(ACC_PUBLIC);
        selects(INVOKEINTERFACE, "p/Bare", "p/OfI", "p/I");
        selects(INVOKEINTERFACE, "p/I", "p/OfJ", "p/J");
        selects(INVOKEVIRTUAL, "p/OfI", "p/OfJ", "p/J");
        selects(INVOKEVIRTUAL, "p/OfI", "p/Own", "p/Own");
        aClass("p/Guarded", "p/OfI").m(ACC_PROTECTED);
        selects(INVOKEVIRTUAL, "p/OfI", "p/Guarded", "p/Guarded");
    }

    void failures() {
        anInterface("p/Rival").m(ACC_PUBLIC);
        aClass("p/Torn", OBJECT, "p/I", "p/Rival");
        fails(IncompatibleClassChangeError.class, "Conflicting default methods: p/I.m p/Rival.m",
              () -> run(call(INVOKEVIRTUAL, "p/Torn", "p/Torn")));
        aClass("p/Lacking", OBJECT, "p/Bare");
        String lacks = "Receiver class p.%s does not define or inherit an implementation of the resolved method "
                       + "'abstract java.lang.String m()' of %s.";
        fails(AbstractMethodError.class, lacks.formatted("Lacking", "interface p.Bare"),
              () -> run(call(INVOKEINTERFACE, "p/Bare", "p/Lacking")));
        type(ACC_PUBLIC | ACC_ABSTRACT, "p/Abstract", OBJECT).m(ACC_PUBLIC | ACC_ABSTRACT);
        aClass("p/Concrete", "p/Abstract", "p/Bare");
        Throwable error = fails(AbstractMethodError.class, lacks.formatted("Concrete", "abstract class p.Abstract"),
                                () -> run(call(INVOKEVIRTUAL, "p/Abstract", "p/Concrete")));
        Check.eq(error.getStackTrace()[0].getMethodName(), "run", "the caller is the newest frame");
        fails(AbstractMethodError.class,
              lacks.formatted("Concrete", "interface p.Bare") + " Selected method is 'abstract java.lang.String p.Abstract.m()'.",
              () -> run(call(INVOKEINTERFACE, "p/Bare", "p/Concrete")));
        aClass("p/Shy", OBJECT, "p/Bare").m(ACC_PROTECTED);
        fails(IllegalAccessError.class, "'java.lang.String p.Shy.m()'", () -> run(call(INVOKEINTERFACE, "p/Bare", "p/Shy")));
        fails(IncompatibleClassChangeError.class, "Class p.OfI does not implement the requested interface p.J",
              () -> run(call(INVOKEINTERFACE, "p/J", "p/OfI")));
        anInterface("p/Again", "p/I").m(ACC_PUBLIC | ACC_ABSTRACT);
        aClass("p/Undone", OBJECT, "p/Again");
        fails(AbstractMethodError.class, lacks.formatted("Undone", "interface p.I").replace("abstract ", ""),
              () -> run(call(INVOKEINTERFACE, "p/I", "p/Undone")));

        fails(AbstractMethodError.class, "Method p/Undone.m()Ljava/lang/String; is abstract",
              () -> run(call(INVOKEVIRTUAL, "p/Undone", "p/Undone")));
        aClass("p/BelowUndone", "p/Undone").run(call(INVOKESPECIAL, "p/Undone", "p/BelowUndone"));
        fails(AbstractMethodError.class, "Method p/Undone.m()Ljava/lang/String; is abstract", () -> run("p/BelowUndone"));
        fails(AbstractMethodError.class, "Method p/BelowUndone.m()Ljava/lang/String; is abstract",
              () -> run(call(INVOKEVIRTUAL, "p/Undone", "p/BelowUndone")));
        fails(AbstractMethodError.class, lacks.formatted("Torn", "interface p.I").replace("abstract ", ""),
              () -> run(call(INVOKEINTERFACE, "p/I", "p/Torn")));
        aClass("p/TornThrice", OBJECT, "p/Rival", "p/Bare", "p/I");
        fails(IncompatibleClassChangeError.class, "Conflicting default methods: p/Rival.m p/Bare.m p/I.m",
              () -> run(call(INVOKEVIRTUAL, "p/TornThrice", "p/TornThrice")));
        type(ACC_PUBLIC | ACC_ABSTRACT, "p/AbstractAgain", "p/Wide").m(ACC_PUBLIC | ACC_ABSTRACT);
        aClass("p/Empty", "p/AbstractAgain");
        fails(AbstractMethodError.class,
              lacks.formatted("Empty", "class p.Wide").replace("abstract ", "")
                  + " Selected method is 'abstract java.lang.String p.AbstractAgain.m()'.",
              () -> run(call(INVOKEVIRTUAL, "p/Wide", "p/Empty")));
    }

    void superCalls() throws Throwable {
        aClass("p/Middle", "p/Wide").m(ACC_PUBLIC);
        aClass("p/Low", "p/Middle").m(ACC_PUBLIC).run(call(INVOKESPECIAL, "p/Wide", "p/Low"));
        Check.eq(run("p/Low"), "p/Middle", "invokespecial looks from the direct superclass");
        aClass("p/Hollow", "p/Abstract").run(call(INVOKESPECIAL, "p/Abstract", "p/Hollow"));
        fails(AbstractMethodError.class, "'java.lang.String p.Abstract.m()'", () -> run("p/Hollow"));
    }

    /** So many that they collide in the class's hash table. */
    void manyInterfaces() throws Throwable {
        String[] implemented = new String[150];
        for (int i = 0; i < 2 * implemented.length; i++)
            anInterface("p/Many" + i).m(ACC_PUBLIC | ACC_ABSTRACT);
        java.util.Arrays.setAll(implemented, i -> "p/Many" + 2 * i);
        aClass("p/All", OBJECT, implemented).m(ACC_PUBLIC);
        for (int i = 0; i < 2 * implemented.length; i++)
            Check.eq(loadClass("p.Many" + i).isAssignableFrom(loadClass("p.All")), i % 2 == 0, "implements Many" + i);
        for (String named : implemented)
            selects(INVOKEINTERFACE, named, "p/All", "p/All");
    }

    public static void main(String[] args) throws Throwable {
        MethodSelection world = new MethodSelection();
        world.packagePrivate();
        world.defaults();
        world.failures();
        world.superCalls();
        world.manyInterfaces();
    }
}
