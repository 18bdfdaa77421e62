import java.util.Arrays;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;

/** Two virtual threads take turns, in three ways. A figure is the median of the later rounds. */
public class PingPong {
    interface Turns { void take(int side, int count) throws InterruptedException; }

    static final Thread[] players = new Thread[2];
    static final SynchronousQueue<Integer> there = new SynchronousQueue<>(), back = new SynchronousQueue<>();
    static volatile int turn;

    static void byParking(int side, int count) {
        for (int i = 0; i < count; i++) {
            while (turn != side) LockSupport.park();
            turn = 1 - side;
            LockSupport.unpark(players[1 - side]);
        }
    }

    static void byQueue(int side, int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            if (side == 0) {
                there.put(i);
                if (back.take() != i) throw new AssertionError();
            } else {
                back.put(there.take());
            }
        }
    }

    static synchronized void byMonitor(int side, int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            while (turn != side) PingPong.class.wait();
            turn = 1 - side;
            PingPong.class.notify();
        }
    }

    static double round(Turns turns, int count) throws InterruptedException {
        turn = 0;
        for (int i = 0; i < 2; i++) {
            int side = i;
            players[i] = Thread.ofVirtual().unstarted(() -> {
                try { turns.take(side, count); } catch (InterruptedException e) { throw new AssertionError(e); }
            });
        }
        long start = System.nanoTime();
        for (Thread player : players) player.start();
        for (Thread player : players) player.join();
        return (double) (System.nanoTime() - start) / count;
    }

    static void measure(String name, Turns turns, int count) throws InterruptedException {
        for (long end = System.nanoTime() + 3_000_000_000L; System.nanoTime() < end;) round(turns, count);
        double[] times = new double[15];
        for (int i = 0; i < times.length; i++) times[i] = round(turns, count);
        Arrays.sort(times);
        System.out.println("Ping-pong by " + name + ", ns: " + times[times.length / 2]);
    }

    public static void main(String[] args) throws InterruptedException {
        measure("parking", PingPong::byParking, 50_000);
        measure("a SynchronousQueue", PingPong::byQueue, 50_000);
        measure("wait and notify", PingPong::byMonitor, 5_000);
    }
}
