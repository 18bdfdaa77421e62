// Objects that move between old holders while a cycle is marking are kept, and the dead ones are found.
// options: -Xmx128m -XX:+ExplicitGCInvokesConcurrent -XX:MaxGCPauseMillis=1
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

public class MovesDuringMarking {
    static final int HOLDERS = 100_000;

    record Item(int number, int[] content) {}

    static final class Holder { Item item; }

    static Item newItem(int number) { return new Item(number, new int[] {number}); }

    /** Each item is, for a while, held by nothing but a local. */
    static void shuffle(Holder[] holders, SplittableRandom random) {
        Holder first = holders[random.nextInt(holders.length)];
        Item carried = first.item;
        first.item = null;
        for (int i = 0; i < 20_000; i++) {
            Holder holder = holders[random.nextInt(holders.length)];
            if (holder == first) continue;
            Item taken = holder.item;
            holder.item = i % 16 == 0 ? newItem(carried.number) : carried;
            carried = taken;
        }
        first.item = carried;
    }

    public static void main(String[] args) {
        Holder[] holders = new Holder[HOLDERS];
        for (int i = 0; i < HOLDERS; i++) (holders[i] = new Holder()).item = newItem(i);
        List<Object> doomed = new ArrayList<>();
        List<WeakReference<Object>> toDoomed = new ArrayList<>();
        Check.apart(() -> {
            for (int i = 0; i < 100; i++) doomed.add(new Object());
            for (Object object : doomed) toDoomed.add(new WeakReference<>(object));
        });
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 40; round++) {
            System.gc();
            shuffle(holders, random);
            Check.churn(1);
        }
        doomed.clear();
        Check.collectUntil(() -> toDoomed.stream().allMatch(reference -> reference.refersTo(null)), "old objects die");
        boolean[] seen = new boolean[HOLDERS];
        for (Holder holder : holders) {
            Check.eq(holder.item.content[0], holder.item.number, "an item's content");
            Check.that(!seen[holder.item.number], "each item once");
            seen[holder.item.number] = true;
        }
        Check.passed();
    }
}
