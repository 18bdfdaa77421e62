// A debugger, on the JDK's JDI. Arguments: the home to run Debugged on, its options, and its source file.
import com.sun.jdi.*;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

public class Debugging {
    static VirtualMachine machine;
    static EventRequestManager requests;
    static ReferenceType debugged;
    static ThreadReference thread;
    static List<String> source;

    static int line(String name) {
        for (int i = 0; ; i++) if (source.get(i).endsWith("// " + name)) return i + 1;
    }

    /** Resumes the program until the request is met, and deletes it. */
    static <T extends Event> T await(Class<T> type, EventRequest request) throws Exception {
        request.enable();
        for (machine.resume(); ; machine.resume()) {
            for (Event event : machine.eventQueue().remove()) {
                if (event.request() != request) continue;
                requests.deleteEventRequest(request);
                return type.cast(event);
            }
        }
    }

    static void runTo(String name) throws Exception {
        Location location = debugged.locationsOfLine(line(name)).get(0);
        Check.eq(await(BreakpointEvent.class, requests.createBreakpointRequest(location)).location(), location, name);
    }

    static void step(int depth, String name) throws Exception {
        StepRequest request = requests.createStepRequest(thread, StepRequest.STEP_LINE, depth);
        Check.eq(await(StepEvent.class, request).location().lineNumber(), line(name), "a step to " + name);
    }

    static String local(int depth, String name) throws Exception {
        StackFrame frame = thread.frame(depth);
        return String.valueOf(frame.getValue(frame.visibleVariableByName(name)));
    }

    static void launch(String home, String options) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("home").setValue(home);
        arguments.get("options").setValue(options);
        arguments.get("main").setValue("Debugged");
        machine = connector.launch(arguments);
        requests = machine.eventRequestManager();
        machine.eventQueue().remove();
        ClassPrepareRequest request = requests.createClassPrepareRequest();
        request.addClassFilter("Debugged");
        ClassPrepareEvent prepared = await(ClassPrepareEvent.class, request);
        debugged = prepared.referenceType();
        thread = prepared.thread();
    }

    static void inMethodThatWasCompiled() throws Exception {
        runTo("warmed");
        Check.eq(thread.frame(0).visibleVariables(), List.of(), "a method with no variables");
        runTo("hot");
        Check.eq(local(0, "doubled"), "42", "a local");
        Check.eq(thread.frame(1).location().lineNumber(), line("call"), "the caller's line");
        Check.eq(local(1, "unread"), "\"turn 1\"", "a local that is never read");
        Check.that(local(1, "box").startsWith("instance of int[1]"), "an array that never escapes");
        ObjectReference self = thread.frame(0).thisObject();
        Check.eq(thread.ownedMonitors(), List.of(self), "the monitor");
        Method hot = debugged.methodsByName("hot").get(0);
        Check.eq(self.invokeMethod(thread, hot, List.of(machine.mirrorOf(1)), 0).toString(), "9", "a call by the debugger");
        thread.frame(0).setValue(thread.frame(0).visibleVariableByName("doubled"), machine.mirrorOf(1000));
        MethodExitRequest exit = requests.createMethodExitRequest();
        exit.addThreadFilter(thread);
        Check.eq(await(MethodExitEvent.class, exit).returnValue().toString(), "1007", "the result, with the local changed");
    }

    static void stepping() throws Exception {
        runTo("first");
        step(StepRequest.STEP_OVER, "second");
        step(StepRequest.STEP_INTO, "leaf");
        Check.eq(local(0, "value"), "2", "an argument");
        step(StepRequest.STEP_OUT, "second");
        step(StepRequest.STEP_OVER, "third");
        ModificationWatchpointEvent change = await(ModificationWatchpointEvent.class,
                requests.createModificationWatchpointRequest(debugged.fieldByName("watched")));
        Check.eq(change.valueCurrent() + " " + change.valueToBe(), "0 3", "a watched field");
    }

    static void exception() throws Exception {
        ExceptionRequest request = requests.createExceptionRequest(null, true, true);
        request.addClassFilter(debugged);
        ExceptionEvent event = await(ExceptionEvent.class, request);
        Check.eq(event.location().lineNumber(), line("throw"), "where it is thrown");
        Check.eq(event.catchLocation().lineNumber(), line("catch"), "where it will be caught");
    }

    /** Only the thread that prepares the class is suspended, while others are about to use it. */
    static void breakpointInNewClass() throws Exception {
        ClassPrepareRequest preparing = requests.createClassPrepareRequest();
        preparing.addClassFilter("Debugged$Late");
        preparing.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        ClassPrepareEvent prepared = await(ClassPrepareEvent.class, preparing);
        Thread.sleep(100);
        BreakpointRequest third = requests.createBreakpointRequest(prepared.referenceType().locationsOfLine(line("late")).get(0));
        third.addCountFilter(3);
        await(BreakpointEvent.class, third);
    }

    /** The waiter's time runs out while it is suspended. */
    static void suspendedWaiter() throws Exception {
        runTo("locking");
        StackFrame frame = thread.frame(0);
        ThreadReference waiter = (ThreadReference) frame.getValue(frame.visibleVariableByName("waiter"));
        waiter.suspend();
        runTo("unlocked");
        Thread.sleep(100);
        Method locked = debugged.methodsByName("locked").get(0);
        Value result = ((ClassType) debugged).invokeMethod(thread, locked, List.of(), ClassType.INVOKE_SINGLE_THREADED);
        Check.eq(result.toString(), "1", "a call that needs the waiter's monitor");
        waiter.resume();
    }

    static void writesToHotLoop() throws Exception {
        runTo("spin");
        machine.resume();
        Check.until(() -> ((LongValue) debugged.getValue(debugged.fieldByName("spins"))).value() > 1_000_000, "the loop is hot");
        machine.suspend();
        StackFrame frame = thread.frame(0);
        frame.setValue(frame.visibleVariableByName("number"), machine.mirrorOf(77));
        frame.setValue(frame.visibleVariableByName("text"), machine.mirrorOf("as set "));
        frame.setValue(frame.visibleVariableByName("goesOn"), machine.mirrorOf(false));
        Check.eq(local(0, "number"), "77", "a variable that has been set");
    }

    /** A resumption makes JDI forget the frames that it has read, even if the thread stays suspended. */
    static void suspendedThreadStandsStill() throws Exception {
        runTo("churning");
        for (int round = 0; round < 10; round++) {
            machine.resume();
            Thread.sleep(5);
            machine.suspend();
            Location first = thread.frame(0).location();
            Thread.sleep(10);
            machine.suspend();
            machine.resume();
            Check.eq(thread.frame(0).location(), first, "where a suspended thread is");
        }
        ((ClassType) debugged).setValue(debugged.fieldByName("isChurning"), machine.mirrorOf(false));
    }

    static void inVirtualThread() throws Exception {
        Location location = debugged.locationsOfLine(line("virtual")).get(0);
        thread = await(BreakpointEvent.class, requests.createBreakpointRequest(location)).thread();
        Check.eq(ThreadReference.class.getMethod("isVirtual").invoke(thread), true, "the thread is virtual");
        step(StepRequest.STEP_INTO, "leaf");
        step(StepRequest.STEP_OUT, "virtual");
        step(StepRequest.STEP_OVER, "virtual next");
        Check.eq(local(0, "value"), "41", "a local of a virtual thread");
    }

    public static void main(String[] args) throws Exception {
        source = Files.readAllLines(Path.of(args[2]));
        launch(args[0], args[1]);
        Process process = machine.process();
        try {
            inMethodThatWasCompiled();
            stepping();
            exception();
            breakpointInNewClass();
            suspendedWaiter();
            writesToHotLoop();
            suspendedThreadStandsStill();
            if (Runtime.version().feature() >= 21) inVirtualThread();
            machine.dispose();
            String output = new String(process.getInputStream().readAllBytes());
            Check.that(output.contains("result 1028\n") && output.contains("watched 4 sum 600110000\n"), output);
            Check.that(!args[1].contains("PrintCompilation") || output.contains("4 Debugged::caller"), "it was compiled: " + output);
            Check.that(output.contains("as set 77\n"), output);
            Check.eq(process.waitFor(), 0, "exit status");
        } finally {
            process.destroyForcibly();
        }
        Check.passed();
    }
}
