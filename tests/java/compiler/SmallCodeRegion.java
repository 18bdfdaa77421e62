// A program that makes more code than the region holds keeps its results. eviction_test.sh runs it too.
// options: -Xbatch -XX:CompileThreshold=400 -XX:+IgnoreUnrecognizedVMOptions -XX:CompileOnly=SmallCodeRegion$Step -XX:ReservedCodeCacheSize=16k
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

public class SmallCodeRegion {
    public static class Step implements LongUnaryOperator {
        public long applyAsLong(long value) {
            long[] digits = new long[4];
            for (int i = 0; i < digits.length; i++, value /= 10) digits[i] = value % 10;
            return digits[0] + digits[1] + digits[2] + digits[3];
        }
    }

    static LongUnaryOperator newStep() throws Exception {
        Class<?> copy = MethodHandles.lookup().defineHiddenClass(Check.classBytes("SmallCodeRegion$Step"), true).lookupClass();
        return (LongUnaryOperator) copy.getConstructor().newInstance();
    }

    static void use(LongUnaryOperator step) {
        long total = 0;
        for (int i = 0; i < 1000; i++) total += step.applyAsLong(i);
        Check.eq(total, 13_500, "digit sums");
    }

    public static void main(String[] args) throws Exception {
        List<LongUnaryOperator> steps = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            steps.add(newStep());
            use(steps.get(i));
            use(steps.get(0));
            Thread.sleep(20);
        }
        steps.forEach(SmallCodeRegion::use);
        Check.passed();
    }
}
