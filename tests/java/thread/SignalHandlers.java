// Java handlers receive signals, and the signals that the VM keeps are refused.
import java.util.concurrent.CountDownLatch;
import sun.misc.Signal;
import sun.misc.SignalHandler;

public class SignalHandlers {
    public static void main(String[] args) throws Exception {
        Signal signal = new Signal("WINCH");
        Check.eq(signal.getNumber(), 28, "SIGWINCH");
        Check.eq(new Signal("IO").getNumber(), 29, "SIGIO");
        Check.thrown(IllegalArgumentException.class, () -> new Signal("NONSENSE"));
        Check.thrown(IllegalArgumentException.class, () -> Signal.handle(new Signal("QUIT"), received -> {}));
        Check.thrown(IllegalArgumentException.class, () -> Signal.handle(new Signal("KILL"), received -> {}));

        CountDownLatch arrived = new CountDownLatch(3);
        SignalHandler handler = received -> arrived.countDown();
        Check.eq(Signal.handle(signal, handler), SignalHandler.SIG_DFL, "first handler");
        for (int i = 0; i < 3; i++) Signal.raise(signal);
        arrived.await();
        Check.eq(Signal.handle(signal, SignalHandler.SIG_DFL), handler, "replaced handler");
        Check.passed();
    }
}
