// The diagnostic commands for the scheduler and the pollers answer.
// since: 25
import java.lang.management.ManagementFactory;
import javax.management.ObjectName;

public class SchedulerCommands {
    static String run(String operation) throws Exception {
        return (String) ManagementFactory.getPlatformMBeanServer().invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"), operation, null, null);
    }

    public static void main(String[] args) throws Exception {
        Check.that(run("threadVthreadScheduler").contains("java.util.concurrent.ForkJoinPool@"), "the scheduler");
        Check.that(run("threadVthreadPollers").contains("Read I/O pollers:"), "the pollers");
        Check.passed();
    }
}
