// Each thing that must keep a class loaded does so when it is the only one, and lets go afterwards.
// options: -XX:+IgnoreUnrecognizedVMOptions -XX:+VerifyHeap
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;

public class WhatKeepsAClass {
    public static final Semaphore ENTERED = new Semaphore(0), MAY_LEAVE = new Semaphore(0);
    static volatile Object holder;

    public static class Plain implements Callable<Object> {
        @Override public Object call() { return new Throwable(); }
    }

    public static class Derived extends Plain {}

    public static class Waiter implements Runnable {
        static final int[] STATE = {42};

        @Override public void run() { waitInStaticFrame(); }

        static void waitInStaticFrame() {
            ENTERED.release();
            MAY_LEAVE.acquireUninterruptibly();
            if (STATE[0] != 42) Runtime.getRuntime().halt(1);
        }
    }

    interface Keeper { Object of(Class<?> type) throws Exception; }

    static void keptOnlyBy(String what, Callable<Class<?>> make, Keeper keeper) {
        Reference<?> type = Loaders.weakly(() -> {
            Class<?> made = make.call();
            holder = keeper.of(made);
            return made;
        });
        Loaders.expectKept(type, what + " keeps its class");
        holder = null;
        Loaders.expectGone(type, "the class goes with " + what);
    }

    static Lookup hidden(Lookup lookup, Class<?> original, ClassOption... options) throws Exception {
        return lookup.defineHiddenClass(Check.classBytes(original.getName()), true, options);
    }

    static void keptByObjects(Callable<Class<?>> make) {
        keptOnlyBy("an instance", make, Loaders::instanceOf);
        keptOnlyBy("an empty array", make, type -> Array.newInstance(type, 0, 0));
        keptOnlyBy("a reflected method", make, type -> type.getMethod("call"));
        keptOnlyBy("a method handle", make, type -> MethodHandles.lookup().unreflect(type.getMethod("call")));
    }

    static void keptByFrame(Callable<Class<?>> make) {
        Thread[] running = new Thread[1];
        Reference<?> type = Loaders.weakly(() -> {
            Class<?> made = make.call();
            Reference<Runnable> waiter = new WeakReference<>((Runnable) (holder = Loaders.instanceOf(made)));
            running[0] = Check.start(() -> waiter.get().run());
            ENTERED.acquire();
            holder = null;
            return made;
        });
        Loaders.expectKept(type, "a frame keeps its class");
        Check.churn(8);
        MAY_LEAVE.release();
        Check.run(running[0]::join);
        Loaders.expectGone(type, "the class goes with its frame");
    }

    static Object initiatorOf(Class<?> type) throws Exception {
        ClassLoader[] target = {type.getClassLoader()};
        ClassLoader initiator = new ClassLoader(null) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                return target[0].loadClass(name);
            }
        };
        Class.forName(type.getName(), false, initiator);
        target[0] = null;
        return initiator;
    }

    static Reference<?> droppedOnThisThread(Lookup lookup) throws Exception {
        return new WeakReference<>(hidden(lookup, Plain.class).lookupClass());
    }

    public static void main(String[] args) throws Exception {
        Lookup lookup = MethodHandles.lookup();
        Callable<Class<?>> isolated = () -> Loaders.copyOf(Plain.class);
        Callable<Class<?>> hidden = () -> hidden(lookup, Plain.class).lookupClass();
        Loaders.expectGone(droppedOnThisThread(lookup), "a finished definition keeps nothing");
        keptByObjects(isolated);
        keptByObjects(hidden);
        keptByFrame(() -> Loaders.copyOf(Waiter.class));
        keptByFrame(() -> hidden(lookup, Waiter.class).lookupClass());

        keptOnlyBy("the loader", isolated, Class::getClassLoader);
        keptOnlyBy("the module", isolated, Class::getModule);
        keptOnlyBy("an initiating loader", isolated, WhatKeepsAClass::initiatorOf);
        keptOnlyBy("a backtrace", isolated, type -> Loaders.<Callable<?>>instanceOf(type).call());
        keptOnlyBy("a subclass", isolated, type -> new Loaders.Isolated(type.getClassLoader())
                .define(Check.classBytes("WhatKeepsAClass$Derived")));
        keptOnlyBy("a nest member", hidden, type -> hidden(MethodHandles.privateLookupIn(type, lookup),
                Plain.class, ClassOption.NESTMATE).lookupClass());
        Loaders.expectKept(Loaders.weakly(() -> hidden(lookup, Plain.class, ClassOption.STRONG).lookupClass()),
                "a strong hidden class stays with its loader");
        Check.passed();
    }
}
