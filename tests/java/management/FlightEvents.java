// A program with flight recorder events runs, and is told that there is no recorder.
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingStream;

public class FlightEvents {
    @Label("Order")
    static class Order extends Event {
        @Label("Cents") int cents;
    }

    public static void main(String[] args) {
        FlightRecorder.register(Order.class);
        FlightRecorder.addPeriodicEvent(Order.class, () -> Check.fail("a periodic event ran"));
        Order order = new Order();
        order.begin();
        order.cents = 100;
        order.commit();
        Check.that(!order.isEnabled() && !order.shouldCommit(), "the event is off");
        Check.that(!FlightRecorder.isAvailable(), "no recorder");
        String refusal = "Flight Recorder is not supported on this VM";
        Check.eq(Check.thrown(IllegalStateException.class, Recording::new).getMessage(), refusal, "a recording");
        Check.eq(Check.thrown(IllegalStateException.class, RecordingStream::new).getMessage(), refusal, "a stream");
    }
}
