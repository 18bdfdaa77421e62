// A class that is loaded late overrides a method that compiled code had bound, even in a running loop.
// options: -Xbatch -XX:CompileThreshold=200
public class SubclassAfterCompile {
    static final int WARM = 2000;

    abstract static class Shape {
        abstract int sides();
        int weight() { return 1; }
    }

    static class Triangle extends Shape {
        @Override int sides() { return 3; }
    }

    static class Square extends Shape {
        @Override int sides() { return 4; }
    }

    static class HeavySquare extends Square {
        @Override int weight() { return 10; }
    }

    static class HeavierSquare extends HeavySquare {
        @Override int weight() { return 100; }
    }

    static Shape load(String name) throws Exception {
        return (Shape) Class.forName("SubclassAfterCompile$" + name).getDeclaredConstructor().newInstance();
    }

    static int measure(Shape shape) { return shape.sides() * shape.weight(); }

    static boolean isTriangle(Shape shape) { return shape instanceof Triangle; }

    static void use(Shape shape, int wanted) {
        for (int i = 0; i < WARM; i++) {
            Check.eq(measure(shape), wanted, "measure");
            Check.that(isTriangle(shape) == (wanted == 3), "instanceof");
        }
    }

    static long switchMidway(HeavySquare shape, int passes) throws Exception {
        long sum = 0;
        for (int i = 0; i < passes; i++) {
            if (i == 1 || i == passes / 2) shape = (HeavySquare) load(i == 1 ? "HeavySquare" : "HeavierSquare");
            sum += shape.weight();
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        use(load("Triangle"), 3);
        use(load("Square"), 4);
        use(load("HeavySquare"), 40);
        Check.eq(switchMidway((HeavySquare) load("HeavySquare"), 100_000), 50_000 * 110, "in a running loop");
        use(load("Triangle"), 3);
        Check.passed();
    }
}
