// The security manager is asked about each class that code names, its supertypes included.
// until: 21
// options: -Djava.security.manager=allow --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
@SuppressWarnings("removal")
public class PackageChecks extends ClassWorld {
    static class Guard extends SecurityManager {
        @Override public void checkPermission(java.security.Permission permission) {}

        @Override public void checkPackageAccess(String name) {
            if (name.equals("secret")) throw new SecurityException(name);
        }
    }

    PackageChecks(ClassLoader parent) { super("world", parent); }

    void refused(Check.Body body) { fails(SecurityException.class, "secret", body); }

    void check() throws Throwable {
        aClass("secret/Own", OBJECT).m(ACC_PUBLIC);
        aClass("open/Shown", OBJECT).m(ACC_PUBLIC);
        System.setSecurityManager(new Guard());

        Check.eq(run(call(INVOKEVIRTUAL, "open/Shown", "open/Shown")), "open/Shown", "an open package");
        Check.eq(run(call(INVOKEVIRTUAL, "secret/Own", "secret/Own")), "secret/Own", "the code's own protection domain");
        refused(() -> run(make("secret/Hidden")));
        refused(() -> run(code -> code.visitLdcInsn(jdk.internal.org.objectweb.asm.Type.getType("[Lsecret/Hidden;"))));
        refused(() -> run(code -> code.visitLdcInsn(jdk.internal.org.objectweb.asm.Type.getMethodType("(Lsecret/Hidden;)V"))));
        refused(() -> Class.forName("secret.Hidden", false, this));
        aClass("open/Heir", "secret/Hidden");
        refused(() -> loadClass("open.Heir"));
        aClass("open/Implementer", OBJECT, "secret/Face");
        refused(() -> loadClass("open.Implementer"));
    }

    public static void main(String[] args) throws Throwable {
        ClassWorld library = new ClassWorld();
        library.aClass("secret/Hidden", OBJECT);
        library.anInterface("secret/Face");
        new PackageChecks(library).check();
    }
}
