// Each way in which defining a class fails (JVMS 5.3.5), with its message.
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
public class DefiningErrors extends ClassWorld {
    static final String HOME = "unnamed module of loader 'world' @";

    <T extends Throwable> T loadFails(String name, Class<T> type, String message) {
        return fails(type, message, () -> Class.forName(name, false, this));
    }

    void supertypes() {
        anInterface("p/I");
        aClass("p/Plain", OBJECT);
        type(ACC_PUBLIC | ACC_FINAL, "p/Final", OBJECT);
        aClass("p/A", "p/I");
        loadFails("p.A", IncompatibleClassChangeError.class, "class p.A has interface p.I as super class");
        aClass("p/B", OBJECT, "p/Plain");
        loadFails("p.B", IncompatibleClassChangeError.class,
                  "class p.B can not implement p.Plain, because it is not an interface (p.Plain is in " + HOME + ")");
        aClass("p/C", "p/Final");
        loadFails("p.C", IncompatibleClassChangeError.class, "class p.C cannot inherit from final class p.Final");
        aClass("p/D", "p/Missing");
        Throwable missing = loadFails("p.D", NoClassDefFoundError.class, "p/Missing");
        Check.eq(missing.getCause().getClass(), ClassNotFoundException.class, "cause");
        aClass("p/HasFinal", OBJECT).m(ACC_PUBLIC | ACC_FINAL);
        aClass("p/E", "p/HasFinal").m(ACC_PUBLIC);
        loadFails("p.E", IncompatibleClassChangeError.class,
                  "class p.E overrides final method p.HasFinal.m()Ljava/lang/String;");
    }

    void circularity() {
        aClass("p/Hen", "p/Egg");
        aClass("p/Egg", "p/Hen");
        loadFails("p.Hen", ClassCircularityError.class, "p/Hen");
        anInterface("p/Self", "p/Self");
        loadFails("p.Self", ClassCircularityError.class, "p/Self");
    }

    void access() {
        type(ACC_ABSTRACT, "q/Secret", OBJECT);
        type(ACC_INTERFACE | ACC_ABSTRACT, "q/Hidden", OBJECT);
        aClass("p/F", "q/Secret");
        loadFails("p.F", IllegalAccessError.class,
                  "class p.F cannot access its abstract superclass q.Secret (p.F and q.Secret are in " + HOME + ")");
        aClass("p/G", OBJECT, "q/Hidden");
        loadFails("p.G", IllegalAccessError.class,
                  "class p.G cannot access its superinterface q.Hidden (p.G and q.Hidden are in " + HOME + ")");
        aClass("p/H", OBJECT, "jdk/internal/access/JavaIOAccess");
        loadFails("p.H", IllegalAccessError.class,
                  "superinterface check failed: class p.H (in unnamed module @) cannot access class "
                  + "jdk.internal.access.JavaIOAccess (in module java.base) because module java.base does not export "
                  + "jdk.internal.access to unnamed module @");
    }

    /** The copy of ASM in JDK 17 predates sealed classes, and has another name for this. */
    static void permit(Object writer, String name) throws Exception {
        for (var method : writer.getClass().getDeclaredMethods())
            if (method.getName().startsWith("visitPermittedSubclass")) method.invoke(writer, name);
    }

    void notPermitted(String name, String relation, String sealed) {
        loadFails(name, IncompatibleClassChangeError.class, Check.RELEASE >= 25
                ? "Failed listed permitted subclass check: class " + name + " is not a permitted subclass of " + sealed
                : "class " + name + " cannot " + relation + " " + sealed);
    }

    void sealing() throws Exception {
        permit(aClass("p/Sealed", OBJECT).writer, "p/Permitted");
        permit(anInterface("p/SealedI").writer, "p/Permitted");
        aClass("p/Permitted", "p/Sealed", "p/SealedI");
        Check.eq(loadClass("p.Permitted").getSuperclass().getName(), "p.Sealed", "a permitted subclass");
        aClass("p/J", "p/Sealed");
        notPermitted("p.J", "inherit from sealed class", "p.Sealed");
        aClass("p/K", OBJECT, "p/SealedI");
        notPermitted("p.K", "implement sealed interface", "p.SealedI");
        anInterface("p/L", "p/SealedI");
        notPermitted("p.L", "extend sealed interface", "p.SealedI");
    }

    void names() {
        Type twice = aClass("p/Twice", OBJECT);
        fails(NoClassDefFoundError.class, "p/Other (wrong name: p/Twice)", () -> define("p.Other", twice));
        define("p.Twice", twice);
        fails(LinkageError.class,
              "loader 'world' @ attempted duplicate class definition for p.Twice. (p.Twice is in " + HOME + ", parent loader 'app')",
              () -> define(null, twice));
        fails(SecurityException.class, "Class loader (instance of): 'world' @ tried to load prohibited package name: java.evil",
              () -> define(null, aClass("java/evil/A", OBJECT)));
        for (String bad : new String[] {"[", "[V", "[L;", "[Ljava.lang.String", "[".repeat(256) + "I", "int"})
            loadFails(bad, ClassNotFoundException.class, null);
    }

    public static void main(String[] args) throws Exception {
        DefiningErrors world = new DefiningErrors();
        world.supertypes();
        world.circularity();
        world.access();
        world.sealing();
        world.names();
    }
}
