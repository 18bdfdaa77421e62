// Fields, methods and constructors come in declaration order, with their modifiers, annotations and parameters.
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

public class DeclaredMembers {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Note {
        int count() default 7;
        long big() default 1L << 40;
        float ratio() default 1.5f;
        double exact() default -0.25;
        String text() default "h\u00e9\0";
        Class<?> type() default int[].class;
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Typed { String value(); }

    @Note(count = 1)
    static class Sample extends @Typed("super") Object {
        public long zebra;
        @Note(count = 2) static volatile byte apple;
        private transient @Typed("field") String mango;
        public static final Object KIWI = new Object();

        @Note(count = 3) public Sample(@Note(count = 4) int first) throws IOException {}
        private Sample() {}

        @Note(count = 5)
        protected synchronized @Typed("result") String work(int plain, @Note(count = 6) String... noted)
                throws IOException, IllegalStateException { return null; }
    }

    record Point(@Note(count = 8) int x, @Typed("component") String label) {}

    static void lists() throws Exception {
        Check.eq(Arrays.stream(Sample.class.getDeclaredFields()).map(Field::getName).toList(),
                List.of("zebra", "apple", "mango", "KIWI"), "fields");
        Check.eq(Arrays.stream(Sample.class.getFields()).map(Field::getName).toList(), List.of("zebra", "KIWI"), "public");
        Check.eq(Sample.class.getDeclaredConstructors().length, 2, "constructors");
        Check.eq(Arrays.toString(Sample.class.getConstructors()),
                "[public DeclaredMembers$Sample(int) throws java.io.IOException]", "public constructors");
        Check.eq(Arrays.toString(Sample.class.getDeclaredMethods()),
                "[protected synchronized java.lang.String DeclaredMembers$Sample.work(int,java.lang.String[])"
                        + " throws java.io.IOException,java.lang.IllegalStateException]", "methods");
        Check.eq(int[].class.getDeclaredMethods().length + int.class.getDeclaredFields().length, 0, "no members");
    }

    static void annotations() throws Exception {
        Method work = Sample.class.getDeclaredMethods()[0];
        var constructor = Sample.class.getConstructor(int.class);
        Note note = Sample.class.getAnnotation(Note.class);
        Check.eq(List.of(note.count(), note.big(), note.ratio(), note.exact(), note.text(), note.type()),
                List.of(1, 1L << 40, 1.5f, -0.25, "h\u00e9\0", int[].class), "values and defaults");
        Check.eq(Sample.class.getDeclaredField("apple").getAnnotation(Note.class).count(), 2, "field");
        Check.eq(constructor.getAnnotation(Note.class).count(), 3, "constructor");
        Check.eq(constructor.getParameters()[0].getAnnotation(Note.class).count(), 4, "its parameter");
        Check.eq(work.getAnnotation(Note.class).count(), 5, "method");
        Check.eq(work.getParameters()[1].getAnnotation(Note.class).count(), 6, "its parameter");
        Check.eq(Point.class.getRecordComponents()[0].getAnnotation(Note.class).count(), 8, "component");
    }

    static void typeAnnotations() throws Exception {
        var types = List.of(Sample.class.getAnnotatedSuperclass(),
                Sample.class.getDeclaredField("mango").getAnnotatedType(),
                Sample.class.getDeclaredMethods()[0].getAnnotatedReturnType(),
                Point.class.getRecordComponents()[1].getAnnotatedType());
        Check.eq(types.stream().map(type -> type.getAnnotation(Typed.class).value()).toList(),
                List.of("super", "field", "result", "component"), "type annotations");
    }

    static void finalFields() throws Exception {
        Field x = Point.class.getDeclaredField("x");
        x.setAccessible(true);
        Check.thrown(IllegalAccessException.class, () -> x.set(new Point(1, ""), 2));
        Check.eq(x.get(new Point(9, "")), 9, "a record's field");
    }

    public static void main(String[] arguments) throws Exception {
        lists();
        annotations();
        typeAnnotations();
        finalFields();
        Check.eq(Arrays.toString(Point.class.getDeclaredConstructors()[0].getParameters()),
                "[int x, java.lang.String label]", "a canonical constructor names its parameters");
    }
}
