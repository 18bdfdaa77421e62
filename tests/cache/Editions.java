/** Hot methods whose classes the tests edit, on disk and through Editor. */
public class Editions {
    static class Callee {
        static int value() { return 1111; }
    }

    static class Parent {
        short first; // An edition makes these two longs, which moves Child.own.
        short second;
    }

    static class Child extends Parent {
        int own = 5;
    }

    static int own(int factor) { return 3333 * factor; }
    static int inlining() { return Callee.value(); }
    static int reading(Child child) { return child.own; }

    public static void main(String[] arguments) {
        Child child = new Child();
        int[] sums = new int[3];
        for (int i = 0; i < 1000; i++) {
            sums[0] += own(1);
            sums[1] += inlining();
            sums[2] += reading(child);
        }
        System.out.println("result ".concat(java.util.Arrays.toString(sums)));
    }
}
