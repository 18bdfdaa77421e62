import java.util.SplittableRandom;

/**
 * A cache of small entries under two threads. Each request makes garbage, and some replace an entry, so that
 * old objects keep dying. Arguments: SECONDS LIVE_MEGABYTES REPLACEMENTS_PER_100.
 */
public class CacheServer extends Workload {
    private static final int BYTES_PER_ENTRY = 148;

    record Entry(long key, byte[] name, byte[] value) {}

    record Part(byte[] text, Part next) {}

    private final Entry[] entries;
    private final int replacementsPer100;

    CacheServer(long liveMegabytes, int replacementsPer100) {
        this.replacementsPer100 = replacementsPer100;
        entries = new Entry[(int) ((liveMegabytes << 20) / BYTES_PER_ENTRY)];
        for (int key = 0; key < entries.length; key++) entries[key] = newEntry(key);
    }

    private static byte[] bytes(int length, long key) {
        byte[] bytes = new byte[length];
        bytes[length - 1] = (byte) key;
        return bytes;
    }

    private static Entry newEntry(long key) {
        return new Entry(key, bytes(16, key), bytes(64, key));
    }

    private void serve(int key, boolean replaces) {
        Entry entry = entries[key];
        require(entry.key == key && entry.value[63] == (byte) key);
        Part response = null;
        for (int i = 0; i < 8; i++) response = new Part(bytes(40, key + i), response);
        for (int i = 7; response != null; response = response.next) require(response.text[39] == (byte) (key + i--));
        if (replaces) entries[key] = newEntry(key);
    }

    @Override
    Runnable newStep(int threadNumber) {
        SplittableRandom random = new SplittableRandom(threadNumber);
        return () -> {
            for (int i = 0; i < 100; i++) serve(random.nextInt(entries.length), i < replacementsPer100);
        };
    }

    public static void main(String[] args) throws Exception {
        new CacheServer(Long.parseLong(args[1]), Integer.parseInt(args[2])).measure(2, Double.parseDouble(args[0]));
    }
}
