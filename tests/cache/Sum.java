/** One hot method. */
public class Sum {
    static long square(int number) {
        return (long) number * number;
    }

    public static void main(String[] arguments) {
        long sum = 0;
        for (int i = 0; i < 1000; i++) sum += square(i);
        System.out.println("result ".concat(Long.toString(sum)));
    }
}
