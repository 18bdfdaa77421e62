// A public lookup adds no loader constraint, so it can use two loaders' classes of the same names.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class PublicLookups {
    public static class Token {}

    public static class Taker {
        public static Object take(Token token) { return token; }
    }

    static final class Copier extends ClassLoader {
        Copier() { super(null); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = Check.classBytes(name);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        ClassLoader one = new Copier(), other = new Copier();
        Class<?> token = one.loadClass(Token.class.getName());
        other.loadClass(Token.class.getName());
        var lookup = MethodHandles.publicLookup().in(other.loadClass(Taker.class.getName()));
        var take = lookup.findStatic(one.loadClass(Taker.class.getName()), "take", MethodType.methodType(Object.class, token));
        Object instance = token.getConstructor().newInstance();
        Check.that(take.invoke(instance) == instance, "the first loader's method");
        Check.passed();
    }
}
