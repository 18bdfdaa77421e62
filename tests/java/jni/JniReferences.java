// Local, global and weak JNI references keep objects alive for as long as they should, and no longer.
// options: -Xmx64m
public class JniReferences {
    static native void checkKinds(Object object);
    static native void checkLocalsSurvive(int count);
    static native void allocateAndDelete(int arrays);
    static native void allocateInFrames(int arrays);
    static native void allocateAndReturn();
    static native void hold(Object strongly, Object weakly);
    static native Object held();
    static native boolean isCollected(boolean stronglyHeld);
    static native void release();
    static native void forget();

    static void collect() {
        System.gc();
        Check.churn(4);
    }

    /** Asks on a thread that then ends, since a stack that has seen the object may keep it alive. */
    static boolean isGone(boolean stronglyHeld) {
        boolean[] answer = new boolean[1];
        Check.apart(() -> answer[0] = isCollected(stronglyHeld));
        return answer[0];
    }

    public static void main(String[] args) {
        System.loadLibrary("jni_references");
        checkKinds(new Object());
        checkLocalsSurvive(5000);

        // Each array takes a megabyte, so the heap cannot hold them all.
        allocateAndDelete(200);
        allocateInFrames(200);
        for (int i = 0; i < 200; i++) allocateAndReturn();

        Check.apart(() -> hold(new String("kept"), new Object()));
        Check.collectUntil(() -> isGone(false), "a weak reference is cleared");
        collect();
        Check.that(!isGone(true), "a global reference keeps its object");
        Check.apart(() -> Check.eq(held(), "kept", "held object"));
        Check.apart(JniReferences::release);
        Check.collectUntil(() -> isGone(true), "a deleted global reference lets go");
        forget();
        Check.passed();
    }
}
