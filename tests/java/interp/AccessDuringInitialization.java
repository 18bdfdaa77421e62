// An instruction that a class's own initializer has run still makes other threads wait for that class.
import java.util.ArrayList;
import java.util.List;

public class AccessDuringInitialization {
    static final List<Check.Body> accesses =
            List.of(() -> Check.sink = Slow.field, () -> Slow.field = 1, () -> Slow.method(), () -> new Slow());
    static final List<Thread> others = new ArrayList<>();
    static volatile boolean isFinished;

    static class Slow {
        static int field;

        static void method() {}

        static {
            for (int round = 0; round < 3; round++) for (Check.Body access : accesses) Check.run(access);
            startOthers();
            isFinished = true;
        }
    }

    /** The pause only gives a faulty VM the time to show it. */
    static void startOthers() {
        for (Check.Body access : accesses) {
            others.add(Check.start(() -> {
                access.run();
                Check.that(isFinished, "the access waited for the initializer");
            }));
        }
        Check.run(() -> Thread.sleep(100));
    }

    public static void main(String[] args) {
        new Slow();
        Check.join(others);
    }
}
