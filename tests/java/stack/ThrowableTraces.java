// A trace starts where the throwable was made, hides lambda plumbing, names modules, and is cut at 1024 frames.
import java.util.function.Supplier;

public class ThrowableTraces {
    static class Custom extends RuntimeException {
        Custom() { super("custom"); }
        @Override public Throwable fillInStackTrace() { return super.fillInStackTrace(); }
    }

    static class Maker {
        final Throwable made = new Custom();
    }

    static Throwable deep(int depth) { return depth == 0 ? new Throwable() : deep(depth - 1); }

    static void overflow() { overflow(); }

    static String message(Class<? extends Throwable> type, Check.Body body) { return Check.thrown(type, body).getMessage(); }

    public static void main(String[] args) {
        StackTraceElement[] trace = new Maker().made.getStackTrace();
        Check.eq(trace[0].toString(), "ThrowableTraces$Maker.<init>(ThrowableTraces.java:11)", "origin");
        Check.eq(trace[0].getClassLoaderName(), "app", "loader");
        Check.eq(trace.length, 2, "frames");

        Supplier<Throwable> lambda = () -> new Throwable();
        Check.eq(lambda.get().getStackTrace()[1].getMethodName(), "main", "caller of a lambda");
        Check.eq(deep(2000).getStackTrace().length, 1024, "frames kept");

        StackTraceElement top = Check.thrown(IllegalMonitorStateException.class, args::notify).getStackTrace()[0];
        Check.eq(top.toString(), "java.base/java.lang.Object.notify(Native Method)", "native frame");
        Check.eq(top.getModuleVersion(), Object.class.getModule().getDescriptor().rawVersion().get(), "version");

        top = Check.thrown(StackOverflowError.class, ThrowableTraces::overflow).getStackTrace()[0];
        Check.eq(top.getMethodName(), "overflow", "top of an overflow");
        top = Check.thrown(OutOfMemoryError.class, () -> Check.sink = new long[Integer.MAX_VALUE]).getStackTrace()[0];
        Check.eq(top.getClassName(), "ThrowableTraces", "top of a failed allocation");

        Check.eq(message(ArithmeticException.class, () -> Check.sink = 1 / args.length), "/ by zero", "division");
        Check.eq(message(ArrayIndexOutOfBoundsException.class, () -> Check.sink = args[-1]),
                 "Index -1 out of bounds for length 0", "index");
        Check.eq(message(ArrayStoreException.class, () -> ((Object[]) new String[1])[0] = new int[0]), "[I", "store");
        Check.eq(message(ClassCastException.class, () -> Check.sink = (Maker) (Object) args),
                 "class [Ljava.lang.String; cannot be cast to class ThrowableTraces$Maker ([Ljava.lang.String; is in module"
                 + " java.base of loader 'bootstrap'; ThrowableTraces$Maker is in unnamed module of loader 'app')", "cast");
        Check.passed();
    }
}
