// The program that Debugging.java steers. A comment names each line that it needs.
public class Debugged {
    static volatile boolean isWarm;
    static int watched;
    int base = 7;

    int hot(int turn) {
        int doubled = turn * 2;
        return doubled + base; // hot
    }

    synchronized long caller(int turn) {
        String unread = "turn " + (turn & 1);
        int[] box = {turn};
        return hot(turn) + box[0]; // call
    }

    static int leaf(int value) {
        return value + 1; // leaf
    }

    static void steps() {
        int value = leaf(1); // first
        value = leaf(value); // second
        watched = value; // third
    } // end

    static void thrower(int turn) {
        if (turn < 0) throw new IllegalStateException("asked for"); // throw
    }

    static void catcher(int turn) {
        try {
            thrower(turn);
        } catch (IllegalStateException e) { // catch
            watched++;
        }
    }

    static void warmed() {} // warmed

    public static void main(String[] args) {
        Debugged instance = new Debugged();
        long sum = 0;
        for (int turn = 0; turn < 20_000; turn++) {
            sum += instance.caller(turn);
            catcher(turn);
        }
        warmed();
        System.out.println("result " + instance.caller(21));
        steps();
        catcher(-1);
        System.out.println("watched " + watched + " sum " + sum);
    }
}
