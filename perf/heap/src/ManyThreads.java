/** Threads that do little but allocate short lists of mixed sizes. Arguments: SECONDS THREADS. */
public class ManyThreads extends Workload {
    record Cell(byte[] payload, Cell next) {}

    @Override
    Runnable newStep(int threadNumber) {
        return () -> {
            Cell list = null;
            for (int i = 0; i < 200; i++) list = new Cell(new byte[i % 8 * 16], list);
            int bytes = 0;
            for (; list != null; list = list.next) bytes += list.payload.length;
            require(bytes == 11_200);
        };
    }

    public static void main(String[] args) throws Exception {
        new ManyThreads().measure(Integer.parseInt(args[1]), Double.parseDouble(args[0]));
    }
}
