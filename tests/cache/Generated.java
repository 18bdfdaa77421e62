import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.IntUnaryOperator;

/** Hot methods that depend on classes which are made at run time. */
public class Generated {
    static final VarHandle COUNT;
    int count;

    static {
        try {
            COUNT = MethodHandles.lookup().findVarHandle(Generated.class, "count", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int throughLambda(int number) {
        IntUnaryOperator add = other -> other + number;
        return add.applyAsInt(1);
    }

    static int throughConcatenation(int number) {
        return ("n" + number % 10).length();
    }

    int throughVarHandle() {
        return (int) COUNT.getAndAdd(this, 1);
    }

    public static void main(String[] arguments) {
        Generated counter = new Generated();
        int sum = 0;
        for (int i = 0; i < 500; i++) sum += throughLambda(i) + throughConcatenation(i) + counter.throughVarHandle();
        System.out.println("result " + sum);
    }
}
