/** Each call of `step` reaches `work`, past a branch and a switch that compiled code folds. */
public class Folded {
    static final int MODE = Integer.getInteger("mode", 2);
    static int total;

    static void work() { total++; }

    static void step() {
        assert total >= 0;
        switch (MODE) {
        case 1 -> total--;
        case 2 -> work();
        default -> total = 0;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3_000_000; i++) step();
        System.out.println(total);
    }
}
