public class Halves {
    static double grow(double value) {
        return value * 1.5;
    }

    public static void main(String[] args) {
        double sum = 0;
        for (int i = 0; i < 50_000; i++) sum += grow(i);
        System.out.println(sum);
    }
}
