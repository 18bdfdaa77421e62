// The diagnostic commands check their arguments, and give the figures that the beans give.
// options: -Xmx96m -Dprobe=1 -XX:+DisableExplicitGC
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.management.MBeanOperationInfo;
import javax.management.ObjectName;

public class DiagnosticCommands {
    static final CountDownLatch finalizersMayEnd = new CountDownLatch(1);

    static class Slow {
        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() throws InterruptedException { finalizersMayEnd.await(); }
    }

    public static void main(String[] args) throws Exception {
        checkOffer();
        checkArguments();
        checkProcess();
        checkFlags();
        checkCollector();
    }

    static void expect(String pattern, String operation, String... words) throws Exception {
        CommandBean.expect(CommandBean.run(operation, words), pattern);
    }

    static void expectRefusal(String pattern, String operation, String... words) {
        CommandBean.expect(Check.thrown(IllegalArgumentException.class, () -> CommandBean.run(operation, words)).getMessage(), pattern);
    }

    static void checkOffer() throws Exception {
        MBeanOperationInfo[] operations = ManagementFactory.getPlatformMBeanServer().getMBeanInfo(new ObjectName(CommandBean.NAME)).getOperations();
        List<String> names = Arrays.stream(operations).map(MBeanOperationInfo::getName).toList();
        Check.that(names.contains("threadPrint") && !names.contains("managementagentStart"), "operations: " + names);
        if (Check.RELEASE <= 21) {
            MBeanOperationInfo setFlag = operations[names.indexOf("vmSetFlag")];
            Check.eq(setFlag.getDescriptor().getFieldValue("dcmd.permissionName"), "control", "permission");
            MBeanOperationInfo properties = operations[names.indexOf("vmSystemProperties")];
            Check.eq(properties.getDescriptor().getFieldValue("dcmd.permissionClass"), "java.util.PropertyPermission", "permission");
        }
        expect("(?m)^GC.run\n(.*\n)*VM.version$", "help");
        expect("Syntax: VM.set_flag <flag name> <string value>", "help", "VM.set_flag");
    }

    static void checkArguments() throws Exception {
        expectRefusal("Unknown diagnostic command 'VM.versio'", "help", "VM.versio");
        expectRefusal("Unknown argument '-dat'", "vmUptime", "-dat");
        expectRefusal("Unknown argument '-al'", "help", "-al");
        expectRefusal("of type BOOLEAN", "vmUptime", "-date=perhaps");
        expectRefusal("given twice", "vmUptime", "-date", "-date");
        expectRefusal("'string value' is mandatory", "vmSetFlag", "PrintConcurrentLocks");
        expectRefusal("Unmatched quote", "help", "'VM.flags");
        expectRefusal("one line", "help", "-all\nVM.version");
        expect("^VM.flags\n", "help", "\"VM.flags\"");
        expect("^\\d+\\.\\d{3} s", "vmUptime", "-date=false");
        expect("^\\d{4}-\\d\\d-\\d\\dT.*: \\d+\\.\\d{3} s", "vmUptime", "-date");
    }

    static void checkProcess() throws Exception {
        expect("\nJDK " + System.getProperty("java.version").split("-")[0] + "\n", "vmVersion");
        expect("jvm_args: .*-Xmx96m -Dprobe=1.*\njava_command: DiagnosticCommands\n", "vmCommandLine");
        System.setProperty("probe", "2");
        expect("\nprobe=2\n", "vmSystemProperties");
        expect("libjvm.so", "vmDynlibs");
        expect(" [1-9]\\d* +\\d+ +[1-9]\\d*  jdk.internal.loader.ClassLoaders.AppClassLoader\n", "vmClassloaderStats");
        expect("^CodeCache: size=245760Kb", "compilerCodecache");
    }

    static void checkFlags() throws Exception {
        HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        expect("-XX:MaxHeapSize=" + (96 << 20) + " ", "vmFlags");
        CommandBean.run("vmSetFlag", "PrintConcurrentLocks", "true");
        Check.eq(options.getVMOption("PrintConcurrentLocks").getValue(), "true", "a flag that a command set");
        options.setVMOption("PrintConcurrentLocks", "false");
        Check.eq(options.getVMOption("PrintConcurrentLocks").getOrigin(), VMOption.Origin.MANAGEMENT, "its origin");
        expect("PrintConcurrentLocks += false .*management", "vmFlags", "-all");
        expectRefusal("cannot be changed", "vmSetFlag", "MaxHeapSize", "1g");
        expectRefusal("no value for", "vmSetFlag", "PrintConcurrentLocks", "2");
        expectRefusal("no flag 'Nothing'", "vmSetFlag", "Nothing", "2");
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    /** The finalizer thread hangs in the first object, and the others stay in the queue. */
    static void checkCollector() throws Exception {
        Check.apart(() -> { for (int i = 0; i < 10; i++) new Slow(); });
        long before = collections();
        CommandBean.run("gcRun");
        Check.that(collections() > before, "GC.run collects");
        expect("limit 98304K\n", "gcHeapInfo");
        Check.until(() -> ManagementFactory.getMemoryMXBean().getObjectPendingFinalizationCount() > 1, "objects in the queue");
        expect(" [1-9]\\d?  DiagnosticCommands.Slow\n", "gcFinalizerInfo");
        finalizersMayEnd.countDown();
        CommandBean.run("gcRunFinalization");
    }
}
