// An access to a mapped file beyond its end gives InternalError, and leaves the mapping usable.
import java.io.File;
import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;

public class TruncatedMapping {
    static final int SIZE = 256 << 10;

    static int sum(MappedByteBuffer buffer) {
        int sum = 0;
        for (int i = 0; i < SIZE; i += 64) sum += buffer.getInt(i);
        return sum;
    }

    /** The error may come a little after the access. */
    static void faults(Check.Body access) {
        Check.thrown(InternalError.class, () -> {
            access.run();
            Thread.sleep(10);
        });
    }

    public static void main(String[] args) throws Exception {
        File path = File.createTempFile("mapping", null);
        path.deleteOnExit();
        try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
            MappedByteBuffer buffer = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
            for (int round = 0; round < 2; round++) {
                file.setLength(0);
                faults(() -> buffer.get(5000));
                faults(() -> buffer.putLong(4092, -1));
                faults(() -> buffer.get(0, new byte[SIZE]));
                faults(() -> Check.sink = sum(buffer));

                file.setLength(SIZE);
                file.seek(SIZE - 64);
                file.writeInt(42);
                Check.eq(sum(buffer), 42, "the mapping shows the file again");
                buffer.put(5000, (byte) 7);
                file.seek(5000);
                Check.eq(file.read(), 7, "and writes to it");
                if (round == 0) Check.hot(() -> Check.eq(sum(buffer), 42, "sum"));
            }
        }
    }
}
