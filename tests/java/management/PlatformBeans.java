// The platform MBean server serves every attribute, and the runtime, class and option beans tell the truth.
// options: -Xmx96m -Dprobe=1
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;

public class PlatformBeans {
    static class LoadedLate {}

    public static void main(String[] args) throws Exception {
        readEveryAttribute();
        checkRuntime();
        checkClassLoading();
        checkOptions();
    }

    static void readEveryAttribute() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        int read = 0;
        for (ObjectName name : server.queryNames(new ObjectName("java.lang:*"), null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                    read++;
                } catch (RuntimeMBeanException e) {
                    Check.that(e.getCause() instanceof UnsupportedOperationException, name + ": " + e);
                }
            }
        }
        Check.that(read > 100, "attributes read: " + read);
    }

    static void checkRuntime() throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        Check.eq(runtime.getPid(), ProcessHandle.current().pid(), "process id");
        Check.that(runtime.getInputArguments().contains("-Dprobe=1"), "input arguments");
        Check.that(runtime.getStartTime() > 0 && runtime.getStartTime() <= System.currentTimeMillis(), "start");
        long uptime = runtime.getUptime();
        Check.until(() -> runtime.getUptime() > uptime, "uptime advances");
        Check.eq(ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors(),
                Runtime.getRuntime().availableProcessors(), "processors");
        Check.eq(ManagementFactory.getCompilationMXBean() == null,
                System.getProperty("java.vm.info").contains("interpreted"), "no compilation bean");
    }

    static void checkClassLoading() throws Exception {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        long before = classes.getTotalLoadedClassCount();
        Class.forName("PlatformBeans$LoadedLate");
        Check.that(classes.getTotalLoadedClassCount() > before, "a loaded class is counted");
        Check.that(!classes.isVerbose(), "quiet by default");
    }

    static void checkOptions() {
        HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        Check.eq(options.getVMOption("MaxHeapSize").getValue(), String.valueOf(96 << 20), "MaxHeapSize");
        Check.eq(options.getVMOption("MaxHeapSize").getOrigin(), VMOption.Origin.VM_CREATION, "its origin");
        Check.eq(options.getVMOption("PrintCompilation").getOrigin(), VMOption.Origin.DEFAULT, "a default");
        Check.eq(options.getVMOption("MaxRAMPercentage").getValue(), "25.0", "MaxRAMPercentage");
        Check.eq(options.getVMOption("UseCompressedOops").getValue(), "true", "UseCompressedOops");
        Check.thrown(IllegalArgumentException.class, () -> options.getVMOption("NoSuchOption"));
        Check.thrown(IllegalArgumentException.class, () -> options.setVMOption("MaxHeapSize", "1"));
        Check.that(options.getDiagnosticOptions().stream().allMatch(VMOption::isWriteable), "diagnostic options");
    }
}
