import java.util.stream.Stream;

/** Holds 1,000 objects of one class and has dropped 500 of another. It ends with its input. */
public class Waiter {
    static class Kept {}
    static class Dropped {}

    static Object[] kept, dropped;

    public static void main(String[] args) throws Exception {
        kept = Stream.generate(Kept::new).limit(1000).toArray();
        Thread dropper = new Thread(() -> dropped = Stream.generate(Dropped::new).limit(500).toArray());
        dropper.start();
        dropper.join();
        System.gc();
        dropped = null;
        System.out.println("ready");
        System.in.read();
    }
}
