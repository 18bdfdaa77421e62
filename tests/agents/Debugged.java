// The program that Debugging.java steers. A comment names each line that it needs.
public class Debugged {
    static volatile boolean isWarm;
    static int watched;
    int base = 7;

    int hot(int turn) {
        int doubled = turn * 2;
        return doubled + base; // hot
    }

    synchronized long caller(int turn) {
        String unread = "turn " + (turn & 1);
        int[] box = {turn};
        return hot(turn) + box[0]; // call
    }

    static int leaf(int value) {
        return value + 1; // leaf
    }

    static void steps() {
        int value = leaf(1); // first
        value = leaf(value); // second
        watched = value; // third
    } // end

    static void thrower(int turn) {
        if (turn < 0) throw new IllegalStateException("asked for"); // throw
    }

    static void catcher(int turn) {
        try {
            thrower(turn);
        } catch (IllegalStateException e) { // catch
            watched++;
        }
    }

    static class Late {
        static void run() {} // late
    }

    static final Object lock = new Object();
    static boolean isOver;

    static int locked() {
        synchronized (lock) { return 1; }
    }

    static void waitBriefly() {
        synchronized (lock) {
            while (!isOver) Check.run(() -> lock.wait(5));
        }
    }

    static void threads() {
        Check.join(Check.start(3, number -> Late.run()));
        Thread waiter = Check.start(Debugged::waitBriefly);
        Check.until(() -> waiter.getState() == Thread.State.TIMED_WAITING, "it waits");
        synchronized (lock) {
            isOver = true; // locking
        }
        Check.run(waiter::join); // unlocked
    }

    static volatile long spins;

    /** Only a debugger can end it. */
    static String spin(int number) {
        String text = "as compiled ";
        for (boolean goesOn = true; goesOn; ) spins++;
        return text + number;
    }

    static volatile boolean isChurning = true;

    /** Spends most of its time inside the VM. */
    static void churn() {
        while (isChurning) { // churning
            Check.sink = new int[1 << 20];
            Check.sink = new long[1 << 19];
        }
    }

    static void onVirtualThread() {
        int value = leaf(40); // virtual
        Check.sink = value; // virtual next
    }

    static void virtualThread() throws Exception {
        Runnable task = Debugged::onVirtualThread;
        ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task)).join();
    }

    static void warmed() {} // warmed

    public static void main(String[] args) {
        Debugged instance = new Debugged();
        long sum = 0;
        for (int turn = 0; turn < 20_000; turn++) {
            sum += instance.caller(turn);
            catcher(turn);
        }
        warmed();
        System.out.println("result " + instance.caller(21));
        steps();
        catcher(-1);
        threads();
        System.out.println(spin(1)); // spin
        churn();
        if (Runtime.version().feature() >= 21) Check.run(Debugged::virtualThread);
        System.out.println("watched " + watched + " sum " + sum);
    }
}
