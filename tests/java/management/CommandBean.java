import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;

/** Runs diagnostic commands through their bean. */
final class CommandBean {
    static final String NAME = "com.sun.management:type=DiagnosticCommand";

    static String run(String operation, String... words) throws JMException {
        try {
            return (String) ManagementFactory.getPlatformMBeanServer().invoke(new ObjectName(NAME), operation,
                    new Object[] {words}, new String[] {String[].class.getName()});
        } catch (RuntimeMBeanException e) {
            throw e.getTargetException();
        }
    }

    static void expect(String text, String pattern) {
        Check.that(java.util.regex.Pattern.compile(pattern).matcher(text).find(), "no " + pattern + " in:\n" + text);
    }
}
