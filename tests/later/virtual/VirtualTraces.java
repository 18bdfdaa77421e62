// Stack traces and thread dumps show a virtual thread's own frames, whether it is parked or mounted.
// options: -XX:+IgnoreUnrecognizedVMOptions -XX:MaxResidentStacks=4
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

public class VirtualTraces {
    static volatile boolean isOver, isSpinning;

    static void restHere() { while (!isOver) LockSupport.park(); }

    static void spinHere() { for (isSpinning = true; !isOver;) Thread.onSpinWait(); }

    static void expect(StackTraceElement[] trace, String method) {
        List<String> methods = Virtual.methodsOf(trace);
        Check.that(methods.contains(method) && !methods.contains("runWorker"), method + " in " + methods);
        Check.eq(trace[trace.length - 1].getClassName(), "java.lang.VirtualThread", "the oldest frame");
    }

    public static void main(String[] args) throws Exception {
        Virtual.run(() -> expect(new Throwable().getStackTrace(), "run"));
        Virtual.run(() -> expect(StackWalker.getInstance().walk(frames ->
            frames.map(StackWalker.StackFrame::toStackTraceElement).toArray(StackTraceElement[]::new)), "run"));

        List<Thread> threads = Virtual.start(30, index -> restHere());
        Virtual.await(threads, Thread.State.WAITING);
        for (Thread thread : threads) expect(thread.getStackTrace(), "restHere");
        Check.eq(threads.get(0).getStackTrace()[0].getMethodName(), "park", "the newest frame");
        Thread spinner = Virtual.start(VirtualTraces::spinHere);
        Check.until(() -> isSpinning, "it spins");
        expect(spinner.getStackTrace(), "spinHere");

        for (StackTraceElement[] trace : Thread.getAllStackTraces().values())
            Check.that(!Virtual.methodsOf(trace).contains("enterSpecial"), "a carrier shows no frame of the switch");

        Path file = Path.of("threads.txt").toAbsolutePath();
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        List<String> lines = Files.readAllLines(file);
        Check.eq(lines.stream().filter(line -> line.contains("restHere")).count(), 30, "parked ones in the dump");
        Check.eq(lines.stream().filter(line -> line.contains("spinHere")).count(), 1, "the mounted one");

        isOver = true;
        threads.forEach(LockSupport::unpark);
        threads.add(spinner);
        Check.join(threads);
        Check.eq(spinner.getStackTrace().length, 0, "frames after the end");
        Check.passed();
    }
}
