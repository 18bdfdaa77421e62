// An agent with can_support_virtual_threads hears of their starts and ends, and can suspend them.
// options: -agentpath:{NATIVE}/liblater_interfaces.so=follow --enable-native-access=ALL-UNNAMED
public class FollowedVirtualThreads {
    static boolean isSuspended(Thread thread) { return (Agent.state(thread) & Agent.SUSPENDED) != 0; }

    public static void main(String[] args) throws Exception {
        Thread one = Agent.parked(() -> {}), spared = Agent.parked(() -> {});
        Agent.setAllSuspended(true, spared);
        Check.that(isSuspended(one) && !isSuspended(spared) && !isSuspended(null), "all but one are suspended");
        Agent.setAllSuspended(false, spared);
        Check.that(!isSuspended(one), "it is resumed");
        Agent.end(one);
        Agent.end(spared);
        Check.until(() -> Agent.ends() == 2, "both ends are reported");
        Check.eq(Agent.starts(), 2, "the starts");
        Check.that(!Thread.getAllStackTraces().containsKey(Agent.parked(() -> {})), "it is no platform thread");
        Agent.inspectVirtualThread();
        Check.passed();
    }
}
