// Answers the tests' @requires from constants, the same for every VM, in place of HotSpot's WhiteBox queries.
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

public class FixedProps implements Callable<Map<String, String>> {
    private static final List<String> PRESENT = List.of(
            "vm.flagless", "vm.jvmti", "vm.compiler1.enabled", "vm.compiler2.enabled", "vm.opt.final.ClassUnloading",
            "vm.continuations");

    private static final List<String> ABSENT = List.of(
            "vm.debug", "vm.musl", "vm.cds", "vm.cds.custom.loaders", "vm.cds.write.archived.java.heap",
            "vm.hasSA", "vm.hasJFR", "vm.hasDTrace", "vm.flightRecorder", "vm.jvmci", "vm.jvmci.enabled",
            "vm.graal.enabled", "vm.emulatedClient", "vm.rtm.cpu", "vm.rtm.compiler",
            "vm.gc.G1", "vm.gc.Serial", "vm.gc.Parallel", "vm.gc.Shenandoah", "vm.gc.Epsilon", "vm.gc.Z",
            "container.support", "jdk.containerized", "jdk.static", "vm.asan", "vm.ubsan", "vm.libgraal.jit",
            "vm.gc.ZGenerational", "vm.gc.ZSinglegen", "vm.cds.supports.aot.class.linking", "systemd.support",
            "jlink.runtime.linkable", "jlink.packagedModules", "java.enablePreview");

    @Override
    public Map<String, String> call() {
        Map<String, String> answers = new HashMap<>(Map.of(
                "vm.flavor", "server",
                "vm.compMode", "Xmixed",
                "vm.bits", "64",
                "vm.pageSize", "4096",
                "vm.simpleArch", "x64",
                "vm.cpu.features", "",
                "jdk.foreign.linker", "SYS_V",
                "release.implementor", ""));
        PRESENT.forEach(name -> answers.put(name, "true"));
        ABSENT.forEach(name -> answers.put(name, "false"));
        return answers;
    }
}
