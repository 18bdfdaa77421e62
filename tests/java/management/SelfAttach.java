// A VM attaches to itself, reads its properties, and reaches the remote and local JMX agents that its options started.
// options: -Djdk.attach.allowAttachSelf -Djava.rmi.server.hostname=127.0.0.1 -Dcom.sun.management.jmxremote.host=127.0.0.1 -Dcom.sun.management.jmxremote.port=0 -Dcom.sun.management.jmxremote.ssl=false -Dcom.sun.management.jmxremote.authenticate=false --add-opens=jdk.attach/sun.tools.attach=ALL-UNNAMED
import com.sun.tools.attach.AttachOperationFailedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.InputStream;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

public class SelfAttach {
    static final long PID = ProcessHandle.current().pid();
    static VirtualMachine vm;

    static String jcmd(String line) throws Exception {
        try (InputStream answer = (InputStream) vm.getClass().getMethod("executeJCmd", String.class).invoke(vm, line)) {
            return new String(answer.readAllBytes());
        }
    }

    static void expectOwnBeansAt(String address) throws Exception {
        try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(address))) {
            Object pid = connector.getMBeanServerConnection().getAttribute(new ObjectName("java.lang:type=Runtime"), "Pid");
            Check.eq(pid, PID, "the process behind " + address);
        }
    }

    static String remoteAddress() throws Exception {
        Matcher address = Pattern.compile("Type: remote\n(?:.*\n)*URL +: (.*)").matcher(jcmd("ManagementAgent.status"));
        return address.find() ? address.group(1) : null;
    }

    static Properties settings(String... names) {
        Properties settings = new Properties();
        for (String name : names) settings.put("com.sun.management.jmxremote." + name, "0");
        return settings;
    }

    public static void main(String[] args) throws Exception {
        vm = VirtualMachine.attach(String.valueOf(PID));
        System.setProperty("probe", "ä b");
        Check.eq(vm.getSystemProperties().get("probe"), "ä b", "a property");
        Check.eq(vm.getAgentProperties().get("sun.java.command"), "SelfAttach", "the command");
        expectOwnBeansAt(vm.getAgentProperties().getProperty("com.sun.management.jmxremote.localConnectorAddress"));
        expectOwnBeansAt(remoteAddress());

        jcmd("ManagementAgent.stop");
        Check.eq(remoteAddress(), null, "the address of a stopped agent");
        Exception refusal = Check.thrown(AttachOperationFailedException.class, () -> vm.startManagementAgent(settings("port", "hots")));
        CommandBean.expect(refusal.getMessage(), "Unknown argument 'jmxremote.hots=0'");
        vm.startManagementAgent(settings("port"));
        expectOwnBeansAt(remoteAddress());
        vm.detach();
    }
}
