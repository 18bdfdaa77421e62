// Methods that become hot one after another give the right sums. tests/compiler/ makes LLVM fail on some of them.
public class HotInTurn {
    static int stepOne(int i) { return i * 3 + 1; }

    static int stepTwo(int i) { return i * 5 + 2; }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 10_000; i++) sum += stepOne(i);
        for (int i = 0; i < 10_000; i++) sum += stepTwo(i);
        Check.eq(sum, 8L * 49_995_000 + 30_000, "sum");
        Check.passed();
    }
}
