import java.util.ArrayList;
import java.util.List;

/** What the cases of virtual threads share. */
final class Virtual {
    static Thread start(Check.Body body) { return Thread.ofVirtual().start(() -> Check.run(body)); }

    static List<Thread> start(int count, Check.Indexed body) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            threads.add(start(() -> body.run(index)));
        }
        return threads;
    }

    static void run(Check.Body body) { Check.run(start(body)::join); }

    static void await(List<Thread> threads, Thread.State state) {
        Check.until(() -> threads.stream().allMatch(thread -> thread.getState() == state), "all are " + state);
    }

    static List<String> methodsOf(StackTraceElement[] trace) {
        return java.util.Arrays.stream(trace).map(StackTraceElement::getMethodName).toList();
    }
}
