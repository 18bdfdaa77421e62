// Pools and collectors follow what the program allocates, and tell listeners of collections and thresholds.
// options: -Xmx128m
import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryNotificationInfo;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class MemoryBeans {
    static final int BALLAST = 24 << 20, PIECE = 64 << 10;
    /** In pieces, since a stray word on a stack may keep any one object from a conservative collector. */
    static final byte[][] ballast = new byte[BALLAST / PIECE][];
    static final MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    static final List<GarbageCollectorMXBean> collectors =
            ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
    static final MemoryPoolMXBean oldPool = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .findFirst().orElseThrow();

    public static void main(String[] args) {
        checkPassingThresholds();
        checkThresholds();
        checkUsage();
        checkCollectors();
    }

    static void checkPassingThresholds() {
        MemoryPoolMXBean metadata = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace")).findFirst().orElseThrow();
        metadata.setUsageThreshold(1);
        Check.collectUntil(() -> metadata.getUsageThresholdCount() == 1, "the threshold of metadata");
        oldPool.setUsageThreshold(BALLAST);
        Check.apart(() -> Check.sink = new byte[BALLAST]);
        Check.sink = null;
        Check.collectUntil(() -> oldPool.getUsageThresholdCount() > 0, "a threshold that only garbage crossed");
    }

    static void checkThresholds() {
        Set<String> heard = ConcurrentHashMap.newKeySet();
        ((NotificationEmitter) memory).addNotificationListener((note, data) -> heard.add(note.getType()), null, null);
        oldPool.setUsageThreshold(BALLAST);
        oldPool.setCollectionUsageThreshold(BALLAST);
        Check.that(!oldPool.isCollectionUsageThresholdExceeded(), "not yet exceeded");
        Arrays.setAll(ballast, index -> new byte[PIECE]);
        Check.collectUntil(() -> heard.contains(MemoryNotificationInfo.MEMORY_THRESHOLD_EXCEEDED)
                && heard.contains(MemoryNotificationInfo.MEMORY_COLLECTION_THRESHOLD_EXCEEDED), "both thresholds");
    }

    static void checkUsage() {
        Check.that(memory.getHeapMemoryUsage().getUsed() >= BALLAST, "the ballast is in use");
        Check.that(oldPool.getCollectionUsage().getUsed() >= BALLAST, "the ballast survived");
        Check.eq(memory.getHeapMemoryUsage().getMax(), Runtime.getRuntime().maxMemory(), "limit");
        Check.that(memory.getNonHeapMemoryUsage().getUsed() > 0, "classes take memory");
        Arrays.fill(ballast, null);
        Check.collectUntil(() -> oldPool.getUsage().getUsed() < BALLAST, "the ballast is freed");
        Check.that(oldPool.getPeakUsage().getUsed() >= BALLAST, "the peak remembers");
        oldPool.resetPeakUsage();
        Check.that(oldPool.getPeakUsage().getUsed() < BALLAST, "the peak is reset");
    }

    static long collections() {
        return collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    static void checkCollectors() {
        Set<GarbageCollectionNotificationInfo> heard = ConcurrentHashMap.newKeySet();
        for (GarbageCollectorMXBean collector : collectors) {
            ((NotificationEmitter) collector).addNotificationListener((note, data) ->
                    heard.add(GarbageCollectionNotificationInfo.from((CompositeData) note.getUserData())), null, null);
        }
        long before = collections();
        System.gc();
        Check.that(collections() > before, "System.gc is counted");
        Check.until(() -> heard.stream().anyMatch(MemoryBeans::isExplicit), "a notification");

        var note = heard.stream().filter(MemoryBeans::isExplicit).findFirst().orElseThrow();
        var collector = collectors.stream().filter(c -> c.getName().equals(note.getGcName())).findFirst().orElseThrow();
        GcInfo last = collector.getLastGcInfo();
        Check.eq(last.getId(), collector.getCollectionCount(), "number of the last collection");
        Check.until(() -> heard.stream().anyMatch(each -> isExplicit(each) && each.getGcInfo().getId() == last.getId()),
                "the notification of the last collection");
        Check.that(last.getStartTime() <= last.getEndTime(), "it starts before it ends");
        Check.that(last.getMemoryUsageAfterGc().get(oldPool.getName()).getUsed() > 0, "usage afterwards");
        Check.that(List.of(oldPool.getMemoryManagerNames()).contains(collector.getName()), "the pool's managers");
        Check.that(List.of(collector.getMemoryPoolNames()).contains(oldPool.getName()), "the collector's pools");
    }

    static boolean isExplicit(GarbageCollectionNotificationInfo note) {
        return note.getGcCause().equals("System.gc()") && note.getGcAction().equals("end of major GC");
    }
}
