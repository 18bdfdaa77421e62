// The versions of JNI and JVMTI, JNI's later functions, and what any agent can see of virtual threads.
// options: -agentpath:{NATIVE}/liblater_interfaces.so -Xcheck:jni --enable-native-access=ALL-UNNAMED
public class LaterInterfaces {
    public static void main(String[] args) throws Exception {
        int release = Runtime.version().feature();
        Check.eq(Agent.jniVersion(), (release == 21 ? 21 : 24) << 16, "JNI's version");
        Check.eq(Agent.jvmtiVersion(), 0x30000000 | release << 16, "JVMTI's version");
        Check.that(!Agent.isVirtual(null) && !Agent.isVirtual("") && !Agent.isVirtual(Thread.currentThread()), "others");
        if (release >= 25) Check.eq(Agent.utfLength("a\0\u00e9\u65e5"), 8, "the length in modified UTF-8");

        ThreadGroup group = new ThreadGroup("weakly held");
        Check.that(Agent.hasSubgroup(group.getParent(), group), "a group that the program made");
        Check.that(Agent.hasSubgroup(group.getParent().getParent(), group.getParent()), "the main group");
        Agent.inspectVirtualThread();
        Check.passed();
    }
}
