/** Methods for compile commands to name. */
public class Commanded {
    static int total;

    static void swallow(Object object, double number) {}
    static void notEmpty(int number) { total += number; }
    static int small(int number) { return number + 1; }
    static long small(long number) { return number + 1; }

    static void step(int i) {
        swallow(new int[] {i}, Math.sqrt(small((long) i)));
        notEmpty(small(i) - i);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 100_000; i++) step(i);
        System.out.println(total);
    }
}
