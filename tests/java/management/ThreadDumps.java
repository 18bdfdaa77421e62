// A thread dump shows frames, locks and deadlocks.
// options: -Xbatch -XX:CompileOnly=ThreadDumps$Napper
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class ThreadDumps {
    static final String ADDRESS = "<0x\\p{XDigit}{16}>";
    static final CountDownLatch never = new CountDownLatch(1);

    static class Napper {
        static void outer(long time) throws InterruptedException { synchronized (Napper.class) { inner(time); } }

        static void inner(long time) throws InterruptedException { Thread.sleep(time); }

        static void run() throws InterruptedException {
            for (int i = 0; i <= 10_000; i++) outer(i / 10_000 * 1_000_000L);
        }
    }

    static class NeverReady {
        static { Check.run(never::await); }
    }

    static Thread startAndAwait(String name, Thread.State state, Check.Body body) {
        Thread thread = Check.start(body);
        thread.setName(name);
        Check.until(() -> thread.getState() == state, name);
        return thread;
    }

    static void startDeadlock() {
        Object monitor = new int[0];
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch go = new CountDownLatch(1);
        Thread blocked = startAndAwait("blocked", Thread.State.WAITING, () -> {
            lock.lock();
            go.await();
            synchronized (monitor) { Check.fail("no deadlock"); }
        });
        startAndAwait("parked", Thread.State.WAITING, () -> { synchronized (monitor) { lock.lock(); } });
        go.countDown();
        Check.until(() -> blocked.getState() == Thread.State.BLOCKED, "the deadlock");
    }

    static String dump() {
        String[] text = new String[1];
        Check.run(() -> text[0] = CommandBean.run("threadPrint", "-l", "-e"));
        return text[0];
    }

    /** The pattern must match within the thread's own paragraph. */
    static void expect(String dump, String name, String pattern) {
        int start = dump.indexOf("\n\"" + name + "\" #");
        Check.that(start >= 0, "no thread " + name + " in:\n" + dump);
        CommandBean.expect(dump.substring(start, (dump + "\n\"").indexOf("\n\"", start + 1)), pattern);
    }

    public static void main(String[] args) throws Exception {
        Object signal = new long[0];
        startDeadlock();
        startAndAwait("napper", Thread.State.TIMED_WAITING, Napper::run);
        startAndAwait("two\nlines", Thread.State.WAITING, () -> { synchronized (signal) { signal.wait(); } });
        startAndAwait("initializer", Thread.State.WAITING, NeverReady::new);
        Check.start(NeverReady::new);
        Check.until(() -> dump().contains("Class initialization monitor for ThreadDumps$NeverReady\n"), "a wait for a class");

        String dump = dump();
        CommandBean.expect(dump, "^\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\nFull thread dump .* VM \\(.*\\):\n\n");
        expect(dump, "napper", (Check.RELEASE >= 21 ? "#\\d+ \\[\\d+\\]" : "#\\d+") + " daemon prio=5 os_prio=-?\\d+ cpu=[\\d.]+ms elapsed=[\\d.]+s allocated=\\w+ .*tid=0x\\w+ nid="
                + (Check.RELEASE >= 21 ? "\\d+" : "0x\\w+") + " waiting on condition");
        expect(dump, "napper", "State: TIMED_WAITING \\(sleeping\\)\n\tat java.lang.Thread.sleep\\w*\\(java.base@[-\\w.]+/Native Method\\)\n"
                + "(\tat java.lang.Thread.sleep.*\n)*"
                + "\tat ThreadDumps.Napper.inner\\(ThreadDumps.java:\\d+\\)\n\tat ThreadDumps.Napper.outer.*\n"
                + "\t- locked " + ADDRESS + " \\(a java.lang.Class for ThreadDumps.Napper\\)\n");
        if (System.getProperty("java.vm.info").contains("mixed"))
            CommandBean.expect(CommandBean.run("compilerCodelist"), "peak +in-use +ThreadDumps.Napper.outer\\(J\\)V");
        expect(dump, "two\\u000alines", "Object.wait.*\n\t- waiting on (" + ADDRESS + ") \\(a \\[J\\)\n(.*\n)*\t- locked \\1");
        expect(dump, "blocked", "waiting for monitor entry.*\n.*BLOCKED.*\n.*\n\t- waiting to lock " + ADDRESS + " \\(a \\[I\\)\n\tat ");
        expect(dump, "blocked", "Locked ownable synchronizers:\n\t- " + ADDRESS + " \\(a java.util.concurrent.locks.ReentrantLock");
        expect(dump, "parked", "\t- parking to wait for  " + ADDRESS + "(.*\n)*.*synchronizers:\n\t- None\n");
        CommandBean.expect(dump, "\"blocked\":\n  waiting to lock monitor 0x\\w+ \\(object 0x\\w+, a \\[I\\),\n  which is held by \"parked\"\n");
        CommandBean.expect(dump, "\"parked\":\n  waiting for ownable synchronizer .*\n  which is held by \"blocked\"\n(.*\n)*Found 1 deadlock.\n");
        synchronized (signal) {
            signal.notify();
            expect(dump(), "two\\u000alines", "\t- waiting to re-lock in wait\\(\\) " + ADDRESS);
        }
    }
}
