import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Dumps its own heap, and has VisualVM's reader find the values and the leaks in it. */
public class OtherReader {
    static long[] huge;
    static Heap heap;

    public static void main(String[] args) throws Exception {
        Leaks.make();
        huge = new long[Integer.getInteger("longs", 1)];
        huge[0] = 42;
        Leaks.dump(args[0], true);
        heap = HeapFactory.createHeap(new File(args[0]));

        Instance values = (Instance) staticOf("Leaks", "values");
        Check.eq(values.getValueOfField("d"), -2.25, "double");
        Check.eq(values.getValueOfField("c"), '\u20ac', "char");
        Check.eq(values.getValueOfField("inherited"), -7, "inherited field");
        Check.eq(((PrimitiveArrayInstance) values.getValueOfField("longs")).getValues().get(299_999), "-5", "long");
        Check.that(values.getRetainedSize() > 3_000_000, "the arrays count towards their holder");

        PrimitiveArrayInstance array = (PrimitiveArrayInstance) staticOf("OtherReader", "huge");
        Check.eq(array.getLength(), Math.min(huge.length, (1 << 29) - 3), "length of the huge array");
        Check.eq(array.getValues().get(0), "42", "its first element");

        passesThrough(only("Leaks$InClassValue"), "java.lang.ClassValue$ClassValueMap");
        passesThrough((Instance) staticOf("Leaks$Plugin", "cache"), "Leaks$PluginLoader");
        JavaFrameGCRoot root = (JavaFrameGCRoot) heap.getGCRoots(only("Leaks$InLocal")).iterator().next();
        Check.eq(root.getThreadGCRoot().getStackTrace()[root.getFrameNumber()].getMethodName(), "hold", "frame");
        Check.passed();
    }

    static Object staticOf(String type, String name) {
        return heap.getJavaClassByName(type).getValueOfStaticField(name);
    }

    static Instance only(String type) {
        List<Instance> instances = heap.getJavaClassByName(type).getInstances();
        Check.eq(instances.size(), 1, "instances of " + type);
        return instances.get(0);
    }

    static void passesThrough(Instance leak, String holder) {
        List<String> path = new ArrayList<>();
        for (Instance at = leak; !at.isGCRoot(); at = at.getNearestGCRootPointer()) {
            Check.that(at.getNearestGCRootPointer() != null, "no root after " + path);
            path.add(at.getJavaClass().getName());
        }
        Check.that(path.contains(holder), holder + " is not in " + path);
    }
}
