// A Java agent that changes classes while they run, and checks what then runs.
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import jdk.internal.org.objectweb.asm.*;

public class Redefining implements Opcodes {
    static Instrumentation instrumentation;
    static String options;

    public static void premain(String given, Instrumentation instance) {
        options = given;
        instrumentation = instance;
    }

    /** Replaces constants. The pool is written afresh, with one more entry before the others. */
    static byte[] rewritten(byte[] original, Map<Object, Object> constants, Consumer<ClassVisitor> addition) {
        ClassWriter writer = new ClassWriter(0);
        writer.newConst("shifts " + constants);
        new ClassReader(original).accept(new ClassVisitor(ASM8, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new MethodVisitor(ASM8, super.visitMethod(access, name, type, signature, thrown)) {
                    @Override
                    public void visitLdcInsn(Object value) { super.visitLdcInsn(constants.getOrDefault(value, value)); }
                };
            }
        }, 0);
        addition.accept(writer);
        return writer.toByteArray();
    }

    static void redefine(Class<?> type, Map<Object, Object> constants, Consumer<ClassVisitor> addition) throws Exception {
        instrumentation.redefineClasses(new ClassDefinition(type, rewritten(Check.classBytes(type.getName()), constants, addition)));
    }

    static void redefine(Class<?> type, Object constant, Object replacement) {
        Check.run(() -> redefine(type, Map.of(constant, replacement), writer -> {}));
    }

    public static class Constant implements IntSupplier {
        @Override
        public int getAsInt() { return 100_001; }
    }

    static long sumWithChangeAt(int change) {
        Constant constant = new Constant();
        long sum = 0;
        for (int i = 0; i < 400_000; i++) {
            if (i == change) redefine(Constant.class, 100_001, 100_002);
            sum += constant.getAsInt() - 100_000;
        }
        return sum;
    }

    static void inlinedCallee() {
        for (int round = 0; round < 3; round++) {
            Check.eq(sumWithChangeAt(300_000), 500_000, "the calls after the change");
            redefine(Constant.class, 0, 0);
        }
    }

    static class Running {
        static String spanning(int turns, Runnable atLast) {
            int sum = 0;
            for (int i = 0; i <= turns; i++) {
                if (i == turns) atLast.run();
                sum += i;
            }
            return turns == 0 ? "brief" : "old".concat(unchanged() + (sum & 0));
        }

        static String unchanged() { return List.of(" text").stream().map(text -> text + "!").findAny().get(); }
    }

    static void framesRunOn() {
        Check.eq(Running.spanning(300_000, () -> redefine(Running.class, "old", "new")), "old text!0", "the old frame");
        Check.eq(Running.spanning(0, () -> redefine(Running.class, "brief", "changed")), "brief", "a constant not yet resolved");
        Check.eq(Running.spanning(0, () -> {}), "changed", "a new frame");
        Check.eq(Running.unchanged(), " text!", "a method that stayed the same");
    }

    static class Transformed {
        static String text() { return "plain"; }
    }

    static void retransformation() throws Exception {
        ClassFileTransformer transformer = new ClassFileTransformer() {
            @Override
            public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
                return name.endsWith("$Transformed") ? rewritten(bytes, Map.of("plain", "once", "once", "twice"), writer -> {}) : null;
            }
        };
        instrumentation.addTransformer(transformer, true);
        Check.eq(Transformed.text(), "once", "at loading");
        instrumentation.retransformClasses(Transformed.class);
        Check.eq(Transformed.text(), "once", "each time from the first bytes");
        instrumentation.removeTransformer(transformer);
        instrumentation.retransformClasses(Transformed.class);
        Check.eq(Transformed.text(), "plain", "with the transformer gone");
    }

    static void refusals() {
        Map<Object, Object> change = Map.of(100_001, 100_009);
        Check.thrown(UnsupportedOperationException.class,
                () -> redefine(Constant.class, change, writer -> writer.visitField(0, "more", "I", null, null)));
        Check.thrown(UnsupportedOperationException.class,
                () -> redefine(Constant.class, change, writer -> writer.visitMethod(ACC_NATIVE, "more", "()V", null, null)));
        Check.thrown(VerifyError.class, () -> redefine(Constant.class, Map.of(100_001, "no int"), writer -> {}));
        Check.thrown(ClassFormatError.class, () -> instrumentation.redefineClasses(new ClassDefinition(Constant.class, new byte[9])));
        Check.thrown(NoClassDefFoundError.class,
                () -> instrumentation.redefineClasses(new ClassDefinition(Constant.class, Check.classBytes("Redefining$Running"))));
        Check.eq(new Constant().getAsInt(), 100_001, "after refusals");
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Label {
        String value();
    }

    static class Labelled {
        @Label("kept")
        static void method() {}
    }

    static void annotationsOfEarlierMembers() throws Exception {
        Method earlier = Labelled.class.getDeclaredMethod("method");
        redefine(Labelled.class, 0, 0);
        Check.eq(earlier.getAnnotation(Label.class).value(), "kept", "an annotation");
    }

    static class Failing {
        static int fail(int[] numbers, String text) {
            int sum = numbers.length + 100_001;
            sum += text.length();
            return sum;
        }
    }

    /** Moves each method's instructions along by more than its length. */
    static byte[] padded(byte[] original) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(original).accept(new ClassVisitor(ASM8, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new MethodVisitor(ASM8, super.visitMethod(access, name, type, signature, thrown)) {
                    @Override
                    public void visitCode() { for (int i = 0; i < 100; i++) visitInsn(NOP); }
                };
            }
        }, 0);
        return writer.toByteArray();
    }

    static void tracesTakenEarlier() throws Exception {
        Check.Body body = () -> Failing.fail(new int[0], null);
        Throwable read = Check.thrown(NullPointerException.class, body), unread = Check.thrown(NullPointerException.class, body);
        String expected = read.getMessage() + read.getStackTrace()[0];
        instrumentation.redefineClasses(new ClassDefinition(Failing.class, padded(Check.classBytes(Failing.class.getName()))));
        Throwable between = Check.thrown(NullPointerException.class, body);
        redefine(Failing.class, 100_001, 100_002);
        for (Throwable each : List.of(unread, between))
            Check.eq(each.getMessage() + each.getStackTrace()[0], expected, "the message and line of an earlier version");
    }

    /** These break the verifier's rules, by design. */
    static void reflectionAccessors() throws Exception {
        Method method = Labelled.class.getDeclaredMethod("method");
        for (int i = 0; i < 20; i++) method.invoke(null);
        Class<?>[] accessors = Stream.of(instrumentation.getAllLoadedClasses())
                .filter(type -> type.getName().contains("GeneratedMethodAccessor")).toArray(Class<?>[]::new);
        Check.that(accessors.length > 0, "an accessor has been made");
        instrumentation.retransformClasses(accessors);
    }

    static void whileOthersCall() {
        AtomicBoolean isDone = new AtomicBoolean();
        List<Thread> callers = Check.start(2, number -> {
            for (int last = 0; !isDone.get(); ) {
                int seen = new Constant().getAsInt();
                Check.that(seen >= last, "versions come in order");
                last = seen;
            }
        });
        for (int version = 100_002; version < 100_040; version++) {
            redefine(Constant.class, 100_001, version);
            for (int i = 0; i < 3000; i++) Check.eq(new Constant().getAsInt(), version, "the newest version");
        }
        isDone.set(true);
        Check.join(callers);
    }

    static WeakReference<Class<?>> redefinedInOwnLoader() throws Exception {
        byte[] bytes = Check.classBytes(Constant.class.getName());
        Class<?> type = new ClassLoader(null) {
            final Class<?> defined = defineClass(null, bytes, 0, bytes.length);
        }.defined;
        IntSupplier instance = (IntSupplier) type.getConstructor().newInstance();
        Check.eq(instance.getAsInt(), 100_001, "before");
        redefine(type, 100_001, 100_007);
        Check.eq(instance.getAsInt(), 100_007, "after");
        return new WeakReference<>(type);
    }

    public static void main(String[] args) throws Exception {
        Check.eq(options, "a b=c", "the agent's options");
        inlinedCallee();
        framesRunOn();
        retransformation();
        refusals();
        annotationsOfEarlierMembers();
        tracesTakenEarlier();
        if (Check.RELEASE == 17) reflectionAccessors();
        whileOthersCall();
        Check.apart(() -> Check.sink = redefinedInOwnLoader());
        WeakReference<?> unloadable = (WeakReference<?>) Check.sink;
        Check.collectUntil(() -> unloadable.refersTo(null), "a redefined class is unloaded");
        Check.passed();
    }
}
