// Compiled frames of a parked thread deoptimize if an assumption fails meanwhile, even while the stack is evicted.
// options: -XX:+IgnoreUnrecognizedVMOptions -XX:MaxResidentStacks=4
import java.util.List;
import java.util.concurrent.CountDownLatch;

public class InvalidWhileParked {
    static class Base { int value() { return 1; } }
    static class Late extends Base { @Override int value() { return 2; } }

    static Base shared = new Base();
    static volatile CountDownLatch gate = new CountDownLatch(0);

    static void pause() throws InterruptedException { gate.await(); }

    static int around() throws InterruptedException {
        int before = shared.value();
        pause();
        return 10 * before + shared.value();
    }

    public static void main(String[] args) throws Exception {
        Virtual.run(() -> Check.hot(() -> {
            CountDownLatch now = gate = new CountDownLatch(1);
            Virtual.start(now::countDown);
            Check.eq(around(), 11, "before");
        }));
        gate = new CountDownLatch(1);
        List<Thread> threads = Virtual.start(40, index -> Check.eq(around(), 12, "across the change"));
        Virtual.await(threads, Thread.State.WAITING);
        System.gc();
        shared = (Base) Class.forName("InvalidWhileParked$Late").getDeclaredConstructor().newInstance();
        System.gc();
        gate.countDown();
        Check.join(threads);
        Check.passed();
    }
}
