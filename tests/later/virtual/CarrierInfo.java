// ThreadMXBean shows a carrier as waiting for the virtual thread that it runs.
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.List;

public class CarrierInfo {
    public static void main(String[] args) {
        Virtual.run(() -> {
            Thread self = Thread.currentThread();
            List<ThreadInfo> carriers = Arrays.stream(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false))
                .filter(info -> info.getLockOwnerId() == self.threadId()).toList();
            Check.eq(carriers.size(), 1, "carriers");
            Check.eq(carriers.get(0).getThreadState(), Thread.State.WAITING, "its state");
            Check.eq(carriers.get(0).getLockInfo().getIdentityHashCode(), System.identityHashCode(self), "its lock");
        });
        Check.passed();
    }
}
