// A small hot method with an allocation that need not be made, and a path that never runs. tests/opt records it.
// options: -Xbatch
public class Recorded {
    static final class Box {
        final double width, height;

        Box(double width, double height) {
            this.width = width;
            this.height = height;
        }
    }

    static double area(double width, double height) {
        if (width < 0) throw new IllegalArgumentException();
        Box box = new Box(width, height);
        return box.width * box.height;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 5000; i++) Check.same(area(i, 0.5), i / 2.0, "area");
        Check.passed();
    }
}
