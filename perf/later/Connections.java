import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** 10,000 loopback connections, all open at once, with a virtual thread at each end. The server is a second process. */
public class Connections {
    static final int COUNT = 10_000, EXCHANGES = 40;

    static Void echo(Socket socket) throws IOException {
        try (socket) {
            byte[] buffer = new byte[64];
            for (int size; (size = socket.getInputStream().read(buffer)) > 0;) socket.getOutputStream().write(buffer, 0, size);
        }
        return null;
    }

    static Void talk(Socket socket, long number, CountDownLatch go) throws Exception {
        try (socket) {
            go.await();
            DataInputStream in = new DataInputStream(socket.getInputStream());
            for (long i = number * EXCHANGES; i < (number + 1) * EXCHANGES; i++) {
                socket.getOutputStream().write(ByteBuffer.allocate(8).putLong(i).array());
                if (in.readLong() != i) throw new AssertionError("wrong echo");
            }
        }
        return null;
    }

    static void serve() throws IOException {
        try (var server = new ServerSocket(0, 1024, InetAddress.getLoopbackAddress());
             var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            System.out.println(server.getLocalPort());
            for (int i = 0; i < COUNT; i++) {
                Socket accepted = server.accept();
                threads.submit(() -> echo(accepted));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            serve();
            return;
        }
        String java = Path.of(System.getProperty("java.home"), "bin/java").toString();
        Process server = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "Connections", "serve")
                             .redirectError(ProcessBuilder.Redirect.INHERIT).start();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            int port = Integer.parseInt(server.inputReader().readLine());
            List<Future<Void>> tasks = new ArrayList<>();
            CountDownLatch go = new CountDownLatch(1);
            for (int i = 0; i < COUNT; i++) {
                long number = i;
                Socket client = new Socket(InetAddress.getLoopbackAddress(), port);
                tasks.add(threads.submit(() -> talk(client, number, go)));
            }
            long start = System.nanoTime();
            go.countDown();
            for (Future<Void> task : tasks) task.get();
            System.out.println("An echo on one of 10,000 connections, us: " + (System.nanoTime() - start) / 1e3 / COUNT / EXCHANGES);
        } finally {
            server.destroy();
        }
    }
}
