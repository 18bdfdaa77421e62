// The first attach of a native agent brings a warning, unless the VM was told to allow it.
import com.sun.tools.attach.VirtualMachine;
import java.nio.file.Path;

public class DynamicAgentWarning {
    static long warnings(String option) throws Exception {
        Process child = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", option, "--enable-preview",
                "-Djdk.attach.allowAttachSelf", "-XX:+StartAttachListener", "-cp", System.getProperty("java.class.path"),
                "DynamicAgentWarning", System.getProperty("java.library.path")).redirectErrorStream(true).start();
        String output = new String(child.getInputStream().readAllBytes());
        Check.eq(child.waitFor(), 0, output);
        return output.lines().filter(line -> line.contains("A JVM TI agent has been loaded dynamically")).count();
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            VirtualMachine self = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
            for (int i = 0; i < 2; i++) self.loadAgentPath(Path.of(args[0], "liblater_interfaces.so").toString());
            return;
        }
        Check.eq(warnings("-Dnothing"), 1, "by default");
        Check.eq(warnings("-XX:+EnableDynamicAgentLoading"), 0, "when allowed");
        Check.passed();
    }
}
