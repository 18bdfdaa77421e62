// A field that a loop keeps in a register is still right when it has another name, and when the loop ends early.
// options: -Xbatch -XX:CompileThreshold=200
import java.util.List;

public class CarriedFields {
    int count;
    byte small;
    String last = "";

    static int onSomePasses(CarriedFields holder, int[] values) {
        for (int value : values) if (value % 3 != 0) holder.count += 100 / value;
        return holder.count;
    }

    static int underTwoNames(CarriedFields one, CarriedFields other) {
        for (int i = 0; i < 10; i++) {
            one.count += 1;
            other.count += 10;
        }
        return one.count;
    }

    static int readByAnotherName(CarriedFields one, CarriedFields other) {
        int sum = 0;
        for (int i = 0; i < 10; i++) {
            one.count++;
            sum += other.count;
        }
        return sum;
    }

    static int nested(CarriedFields holder, int passes) {
        for (int i = 0; i < passes; i++) {
            for (int j = 0; j < i; j++) holder.small += 50;
            holder.count += holder.small;
        }
        return holder.count;
    }

    static int asCounter(CarriedFields holder, int[] values, int end) {
        int sum = 0;
        while (holder.count < end) sum += values[holder.count++];
        return sum;
    }

    static int references(CarriedFields holder, String[] words) {
        int lengths = 0;
        for (String word : words) {
            lengths += holder.last.length();
            holder.last = word;
        }
        return lengths;
    }

    interface Loop { int run(CarriedFields holder); }

    /** The result or the exception, and what the field holds afterwards. */
    static Object outcome(Loop loop) {
        var holder = new CarriedFields();
        return List.of(Tiers.outcome(input -> loop.run(holder), 0), holder.count);
    }

    public static void main(String[] args) {
        Class<?> isNull = NullPointerException.class, outside = ArrayIndexOutOfBoundsException.class;
        int[][] values = {{1, 3, 2, 6, 4}, {}, {3}};
        Tiers.give("on some passes", i -> outcome(holder -> onSomePasses(holder, values[i])),
                List.of(175, 175), List.of(0, 0), List.of(0, 0));
        Tiers.give("two names", i -> underTwoNames(i), 10, 110);
        Tiers.give("read by another name",
                i -> outcome(holder -> readByAnotherName(holder, i == 0 ? new CarriedFields() : i == 1 ? holder : null)),
                List.of(0, 10), List.of(55, 10), List.of(isNull, 1));
        Tiers.give("nested", i -> nested(i == 0 ? new CarriedFields() : null, i == 1 ? 0 : 4), -12, isNull, isNull);
        Tiers.give("as a counter", i -> outcome(holder -> asCounter(holder, values[0], 5 + i)),
                List.of(16, 5), List.of(outside, 6));
        String[][] words = {{"a", "bc", "def"}, {"a", null}, {null, "a"}};
        Tiers.give("references", i -> references(new CarriedFields(), words[i]), 3, 1, isNull);
        Check.passed();
    }

    static int underTwoNames(int areSame) {
        var one = new CarriedFields();
        return underTwoNames(one, areSame == 1 ? one : new CarriedFields());
    }
}
