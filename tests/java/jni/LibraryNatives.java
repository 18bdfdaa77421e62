// The JDK's own native libraries work: files, mapped files, zip, loopback sockets and child processes.
import java.io.FileOutputStream;
import java.io.FileNotFoundException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

public class LibraryNatives {
    static void checkFiles(Path file) throws Exception {
        Files.writeString(file, "some text");
        try (RandomAccessFile opened = new RandomAccessFile(file.toFile(), "rw")) {
            opened.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 4).put("more".getBytes());
            Check.eq(opened.readLine(), "more text", "mapped file");
        }
        Files.delete(file);
        Check.thrown(NoSuchFileException.class, () -> Files.size(file));
        Check.thrown(FileNotFoundException.class, () -> new RandomAccessFile(file.toFile(), "r"));
    }

    static void checkZip(Path file) throws Exception {
        String text = "compressible ".repeat(1000);
        try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream(file.toFile()))) {
            out.putNextEntry(new ZipEntry("entry"));
            out.write(text.getBytes());
        }
        try (ZipFile zip = new ZipFile(file.toFile())) {
            Check.eq(new String(zip.getInputStream(zip.getEntry("entry")).readAllBytes()), text, "zip entry");
        }
        Files.delete(file);
        CRC32 crc = new CRC32();
        crc.update("123456789".getBytes());
        Check.eq(crc.getValue(), 0xcbf43926L, "CRC-32");
    }

    static void checkSockets() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Check.start(() -> {
                try (Socket accepted = server.accept()) {
                    accepted.getOutputStream().write(accepted.getInputStream().read() + 1);
                }
            });
            try (SocketChannel client = SocketChannel.open((InetSocketAddress) server.getLocalSocketAddress());
                    Selector selector = Selector.open()) {
                client.write(ByteBuffer.wrap(new byte[] {41}));
                client.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                Check.eq(selector.select(), 1, "ready channels");
                ByteBuffer reply = ByteBuffer.allocateDirect(1);
                client.read(reply);
                Check.eq(reply.get(0), 42, "reply");
            }
        }
    }

    static void checkProcess() throws Exception {
        Process child = new ProcessBuilder("/bin/sh", "-c", "cat; exit 3").start();
        child.getOutputStream().write("through a pipe".getBytes());
        child.getOutputStream().close();
        Check.eq(new String(child.getInputStream().readAllBytes()), "through a pipe", "child's output");
        Check.eq(child.waitFor(), 3, "child's status");
    }

    public static void main(String[] args) throws Exception {
        Path file = Files.createTempFile("natives", null);
        checkFiles(file);
        checkZip(file);
        checkSockets();
        checkProcess();
        Check.passed();
    }
}
