// Names, modifiers, supertypes, nesting, generics, records and sealed types, as java.lang.Class reports them.
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

public class ClassQueries {
    private static final class Secret {}
    protected interface Shown {}
    enum Colour { RED }
    static class Pair<A extends Number, B> implements Comparable<Pair<A, B>>, Shown {
        List<? super A> items;
        public int compareTo(Pair<A, B> other) { return 0; }
    }
    sealed interface Shape permits Circle, Square {}
    record Circle(double radius, List<String> tags) implements Shape {}
    record Square() implements Shape {}

    static final Object FROM_INITIALIZER = new Object() {};

    static void names() {
        Check.eq(int[][].class.getName(), "[[I", "array name");
        Check.eq(Secret[].class.getName(), "[LClassQueries$Secret;", "array name");
        Check.eq(void.class.getName(), "void", "primitive name");
        Check.that(Secret.class.getName() == "ClassQueries$Secret", "names are interned");
        Check.eq(Secret.class.getSimpleName(), "Secret", "simple name");
        Check.eq(Secret[].class.getCanonicalName(), "ClassQueries.Secret[]", "canonical name");
    }

    static void modifiers() {
        Check.eq(Modifier.toString(ClassQueries.class.getModifiers()), "public", "without ACC_SUPER");
        Check.eq(Modifier.toString(Secret.class.getModifiers()), "private static final", "nested");
        Check.eq(Modifier.toString(Secret[][].class.getModifiers()), "private abstract final", "array");
        Check.eq(Modifier.toString(Shown[].class.getModifiers()), "protected abstract final", "array");
        Check.eq(Modifier.toString(int.class.getModifiers()), "public abstract final", "primitive");
        Check.that(Colour.class.isEnum() && Shown.class.isInterface() && !Shown[].class.isInterface(), "kinds");
    }

    static void supertypes() {
        Check.eq(Shown.class.getSuperclass(), null, "of an interface");
        Check.eq(int.class.getSuperclass(), null, "of a primitive");
        Check.eq(String[].class.getSuperclass(), Object.class, "of an array");
        Check.eq(List.of(Pair.class.getInterfaces()), List.of(Comparable.class, Shown.class), "interfaces");
        Check.eq(List.of(int[].class.getInterfaces()), List.of(Cloneable.class, Serializable.class), "of an array");
        Check.that(Object.class.isAssignableFrom(Shown.class), "Object from an interface");
        Check.that(Shown[].class.isAssignableFrom(Pair[].class), "covariant arrays");
        Check.that(!Object.class.isAssignableFrom(int.class) && !long.class.isAssignableFrom(int.class), "int");
        Check.that(int.class.isAssignableFrom(int.class) && !int.class.isInstance(1), "int itself");
        Check.that(!Object.class.isInstance(null) && Cloneable.class.isInstance(new int[0]), "isInstance");
        Check.thrown(NullPointerException.class, () -> Object.class.isAssignableFrom(null));
    }

    static void nesting() throws Exception {
        class Local {}
        Check.eq(Secret.class.getDeclaringClass(), ClassQueries.class, "declaring class");
        Check.eq(Local.class.getDeclaringClass(), null, "a local class has none");
        Check.eq(Local.class.getEnclosingMethod(), ClassQueries.class.getDeclaredMethod("nesting"), "method");
        Class<?> anonymous = FROM_INITIALIZER.getClass();
        Check.that(anonymous.isAnonymousClass() && anonymous.getEnclosingMethod() == null, "anonymous");
        Check.eq(anonymous.getEnclosingClass(), ClassQueries.class, "enclosing class");
        Check.eq(ClassQueries.class.getDeclaredClasses().length, 7, "member classes");
        Check.eq(int[].class.getDeclaredClasses().length, 0, "of an array");
        Supplier<String> lambda = () -> "";
        Check.that(lambda.getClass().isHidden() && !Local.class.isHidden(), "hidden");
    }

    static void generics() throws Exception {
        Check.eq(Pair.class.getTypeParameters()[0].getBounds()[0], Number.class, "bound");
        Check.eq(Pair.class.getDeclaredField("items").getGenericType().toString(), "java.util.List<? super A>", "field");
        Check.eq(Pair.class.getMethod("compareTo", Pair.class).getGenericParameterTypes()[0].toString(),
                "ClassQueries$Pair<A, B>", "method");
    }

    static void recordsAndSealing() throws Exception {
        Check.that(Circle.class.isRecord() && !Record.class.isRecord(), "isRecord");
        var components = Circle.class.getRecordComponents();
        Check.eq(Arrays.toString(components), "[double radius, java.util.List tags]", "components");
        Check.eq(components[1].getGenericSignature(), "Ljava/util/List<Ljava/lang/String;>;", "signature");
        Check.eq(components[0].getAccessor().invoke(new Circle(2, null)), 2.0, "accessor");
        Check.eq(Square.class.getRecordComponents().length, 0, "no components");
        Check.eq(List.of(Shape.class.getPermittedSubclasses()), List.of(Circle.class, Square.class), "permitted");
        Check.that(!Shown.class.isSealed() && !int.class.isSealed(), "not sealed");
    }

    public static void main(String[] arguments) throws Exception {
        names();
        modifiers();
        supertypes();
        nesting();
        generics();
        recordsAndSealing();
        Check.that(Secret.class.getProtectionDomain() == ClassQueries.class.getProtectionDomain(), "domain");
        Check.eq(Secret[].class.getProtectionDomain().getCodeSource(), null, "an array has no source");
        Check.eq(ClassQueries.class.getSigners(), null, "signers");
    }
}
