import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.*;

/** Files in the working folder, and sockets on the loopback interface. One thread plays both ends. */
public class InputOutput {
    static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    static void measureFile(int size) throws IOException {
        byte[] data = new byte[size];
        Path path = Files.write(Path.of("data"), data);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            Timing.measure("A file: writing and reading " + size + " bytes", size, () -> {
                file.seek(0);
                file.write(data);
                file.seek(0);
                return file.read(data);
            });
        }
        Timing.measure("Files.readAllBytes of " + size + " bytes", size, () -> Files.readAllBytes(path).length);
        Files.delete(path);
    }

    static void measureStream(int size) throws IOException {
        byte[] data = new byte[size];
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK.getAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket accepted = server.accept()) {
            client.setTcpNoDelay(true);
            OutputStream out = client.getOutputStream();
            InputStream in = accepted.getInputStream();
            Timing.measure("A socket: " + size + " bytes", size, () -> { out.write(data); return in.readNBytes(data, 0, size); });
        }
    }

    static void measureDatagram() throws IOException {
        ByteBuffer data = ByteBuffer.allocate(64);
        try (DatagramChannel channel = DatagramChannel.open().bind(LOOPBACK)) {
            SocketAddress address = channel.getLocalAddress();
            Timing.measure("A datagram of 64 bytes", 64, () -> {
                channel.send(data.clear(), address);
                channel.receive(data.clear());
                return data.position();
            });
        }
    }

    public static void main(String[] args) throws IOException {
        for (int size : new int[] {64, 32_768}) {
            measureFile(size);
            measureStream(size);
        }
        measureDatagram();
        File folder = new File(".").getAbsoluteFile();
        Timing.measure("File.exists", 1, () -> folder.exists() ? 1 : 0);
    }
}
