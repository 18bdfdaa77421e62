import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Prints figures of the Tomcat behind a JMX address. */
public class JmxReader {
    public static void main(String[] args) throws Exception {
        try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(args[0]))) {
            MBeanServerConnection server = connector.getMBeanServerConnection();
            MemoryMXBean memory = ManagementFactory.getPlatformMXBean(server, MemoryMXBean.class);
            System.out.println("heap limit " + memory.getHeapMemoryUsage().getMax());
            for (ObjectName name : server.queryNames(new ObjectName("Tomcat:type=GlobalRequestProcessor,*"), null)) {
                System.out.println("requests " + server.getAttribute(name, "requestCount"));
                System.out.println("errors " + server.getAttribute(name, "errorCount"));
            }
        }
    }
}
