// The boot loader's classes have their modules, and its packages are known once a class is loaded in them.
import java.lang.reflect.Proxy;
import java.util.Arrays;

public class BootPackages {
    static boolean isListed(String name) {
        return Arrays.stream(Package.getPackages()).anyMatch(known -> known.getName().equals(name));
    }

    @SuppressWarnings("deprecation")
    public static void main(String[] args) throws Exception {
        for (Class<?> early : new Class<?>[] {Object.class, Module.class, int.class, void.class, byte[].class, String[].class})
            Check.eq(early.getModule().getName(), "java.base", "module of " + early);

        Check.that(isListed("java.lang"), "java.lang is in use");
        Check.that(!isListed("javax.naming.ldap"), "not yet in use");
        Check.eq(Package.getPackage("javax.naming.ldap"), null, "before its first class");
        Class<?> late = Class.forName("javax.naming.ldap.Control", false, null);
        Check.eq(late.getModule().getName(), "java.naming", "module of a later class");
        Check.eq(Package.getPackage("javax.naming.ldap"), late.getPackage(), "after its first class");
        Check.that(isListed("javax.naming.ldap"), "now in use");

        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
        Check.that(!isListed(proxy.getClass().getPackageName()), "a package of generated classes is not listed");

        Check.thrown(ClassNotFoundException.class, () -> Class.forName("java.sql.Date", false, null));
        Check.thrown(ClassNotFoundException.class, () -> Class.forName("java.lang.Missing", false, null));
    }
}
