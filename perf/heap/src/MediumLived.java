/** Sessions that outlive several minor collections and then die, about 100 MB at a time. Argument: SECONDS. */
public class MediumLived extends Workload {
    private static final int SESSIONS_PER_THREAD = 200_000;

    record Session(int number, long[] state, Object[] attributes) {}

    @Override
    Runnable newStep(int threadNumber) {
        Session[] sessions = new Session[SESSIONS_PER_THREAD];
        int[] count = {0};
        return () -> {
            int number = count[0]++, place = number % sessions.length;
            require(sessions[place] == null || sessions[place].number == number - sessions.length);
            sessions[place] = new Session(number, new long[16], new Object[] {new int[4], new int[4]});
            Object[] garbage = null;
            for (int i = 0; i < 50; i++) garbage = new Object[] {new long[4], garbage};
            require(garbage.length == 2);
        };
    }

    public static void main(String[] args) throws Exception {
        new MediumLived().measure(2, Double.parseDouble(args[0]));
    }
}
