package model;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Each object is published through a race. -1 means that it was not seen. */
public class Finals {
    static final class Box {
        final int number;
        final int[] numbers;

        Box(int number) {
            this.number = number;
            numbers = new int[] {number, number, number};
        }
    }

    @JCStressTest @State
    @Outcome(id = {"-1", "4"}, expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "A final field, or what it refers to, was not yet written")
    public static class Fields {
        int one = 1;
        Box box;

        @Actor public void writer() { box = new Box(one); }
        @Actor public void reader(I_Result result) {
            Box seen = box;
            result.r1 = seen == null ? -1 : seen.number + seen.numbers[0] + seen.numbers[1] + seen.numbers[2];
        }
    }

    @JCStressTest @State
    @Outcome(id = {"-1", "1"}, expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "A string was not whole")
    public static class Strings {
        int number = 12345;
        String text;

        @Actor public void writer() { text = "number " + number; }
        @Actor public void reader(I_Result result) {
            String seen = text;
            result.r1 = seen == null ? -1 : seen.equals("number 12345") ? 1 : 0;
        }
    }

    @JCStressTest @State
    @Outcome(id = {"-1", "5"}, expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "An array's class, length or zeros were not yet written")
    public static class Headers {
        int length = 5;
        Object array;

        @Actor public void writer() { array = new long[length]; }
        @Actor public void reader(I_Result result) {
            Object seen = array;
            result.r1 = seen == null ? -1 : seen instanceof long[] longs && longs[0] == 0 ? longs.length : 0;
        }
    }
}
