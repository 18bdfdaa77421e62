/** A short queue whose removed nodes still point to their successors. Argument: SECONDS. */
public class LinkedQueue extends Workload {
    static final class Node {
        final Long value;
        Node next;

        Node(long value) { this.value = value; }
    }

    private Node head = new Node(0), tail = head;

    private void add() {
        tail = tail.next = new Node(tail.value + 1);
    }

    @Override
    Runnable newStep(int threadNumber) {
        for (int i = 0; i < 1000; i++) add();
        return () -> {
            for (int i = 0; i < 1000; i++) {
                add();
                head = head.next;
            }
            require(tail.value - head.value == 1000);
        };
    }

    public static void main(String[] args) throws Exception {
        new LinkedQueue().measure(1, Double.parseDouble(args[0]));
    }
}
