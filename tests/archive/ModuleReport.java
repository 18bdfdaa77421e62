import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolvedModule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.spi.ToolProvider;

/** Prints, in a fixed order, all that a program can see of the boot layer. Throws if its objects are unsound. */
public class ModuleReport {
    static final ModuleLayer LAYER = ModuleLayer.boot();
    static final Module UNNAMED = ModuleReport.class.getModule();
    static final StringBuilder report = new StringBuilder();

    public static void main(String[] args) throws Exception {
        List<Module> modules = new ArrayList<>(LAYER.modules());
        modules.sort((one, other) -> one.getName().compareTo(other.getName()));
        for (Module module : modules)
            describe(module, modules);
        print("unnamed", hasNativeAccess(UNNAMED));
        describeLoaders();
        describeLinking();
        Set<String> properties = new TreeSet<>(System.getProperties().stringPropertyNames());
        print("properties", properties);
        require(LAYER.parents().get(0) == ModuleLayer.empty(), "the empty layer");
        require(LAYER.configuration().parents().get(0) == Configuration.empty(), "the empty configuration");
        require(Object.class.getModule() == LAYER.findModule("java.base").get(), "java.base");
        System.out.print(report);
    }

    static void describe(Module module, List<Module> modules) throws Exception {
        ModuleDescriptor descriptor = module.getDescriptor();
        ResolvedModule resolved = LAYER.configuration().findModule(module.getName()).get();
        print(descriptor.toNameAndVersion(), nameOf(module.getClassLoader()), resolved.reference().location(),
              descriptor.modifiers(), descriptor.mainClass(), hasNativeAccess(module));
        for (Set<?> set : List.of(descriptor.requires(), descriptor.exports(), descriptor.opens(),
                                  descriptor.provides(), descriptor.uses(), descriptor.packages(), resolved.reads()))
            print(" ", checkedAndSorted(set));
        print("  reads", namesOf(modules, module::canRead), module.canRead(UNNAMED));
        for (String name : new TreeSet<>(module.getPackages())) {
            if (!module.isExported(name))
                print("  exports", name, namesOf(modules, other -> module.isExported(name, other)));
            print("  opens", name, module.isExported(name, UNNAMED), module.isOpen(name, UNNAMED));
        }
        for (ModuleDescriptor.Exports exports : descriptor.exports())
            for (String target : exports.targets())
                LAYER.findModule(target).ifPresent(
                    reader -> require(module.isExported(exports.source(), reader), "a qualified export"));
        for (ModuleDescriptor.Requires requires : descriptor.requires())
            for (ModuleDescriptor.Requires.Modifier modifier : requires.modifiers())
                require(modifier == ModuleDescriptor.Requires.Modifier.valueOf(modifier.name()), "an enum");
        require(LAYER.configuration().modules().contains(resolved), "a resolved module");
        if (resolved.reference().location().get().getScheme().equals("jrt"))
            require(module.getName() == new String(module.getName()).intern(), "an interned name");
    }

    static Object hasNativeAccess(Module module) throws Exception {
        return Runtime.version().feature() >= 21 ? Module.class.getMethod("isNativeAccessEnabled").invoke(module) : "";
    }

    static void describeLoaders() {
        ClassLoader application = ClassLoader.getSystemClassLoader();
        require(application.getParent() == ClassLoader.getPlatformClassLoader(), "the parent");
        require(application.getUnnamedModule().getClassLoader() == application, "the unnamed module");
        print("loaders", nameOf(application), nameOf(application.getParent()), application.getDefinedPackages().length,
              application.isRegisteredAsParallelCapable());
        print("resources", application.getResource("ModuleReport.class"), application.getResource("java/sql/Date.class"));
        List<String> tools = new ArrayList<>();
        ServiceLoader.load(ToolProvider.class).stream().forEach(provider -> tools.add(provider.type().getName()));
        tools.sort(null);
        print("tools", tools);
        Configuration child = LAYER.configuration().resolve(ModuleFinder.of(), ModuleFinder.of(), Set.of("java.base"));
        print("child", LAYER.defineModulesWithOneLoader(child, application).findModule("java.base"));
    }

    /** The VM checks these against its own records. */
    static void describeLinking() {
        try {
            print("internal", jdk.internal.misc.VM.isBooted());
        } catch (IllegalAccessError e) {
            print("internal", e.getMessage().replaceAll("0x\\p{XDigit}+", ""));
        }
        if (LAYER.findModule("java.sql").isEmpty())
            return;
        // It reads java.logging, and uses packages that java.base exports to it alone.
        print("drivers", java.sql.DriverManager.getDrivers().hasMoreElements());
        try {
            java.sql.Date.valueOf("never");
        } catch (IllegalArgumentException e) {
            print("frame", e.getStackTrace()[0].getModuleName(), e.getStackTrace()[0].getModuleVersion());
        }
    }

    static List<String> checkedAndSorted(Set<?> set) {
        List<String> texts = new ArrayList<>();
        for (Object element : set) {
            require(set.contains(element), "a set's own element");
            texts.add(element instanceof ResolvedModule resolved ? resolved.name() : withSortedWords(element));
        }
        texts.sort(null);
        return texts;
    }

    static String withSortedWords(Object element) {
        TreeSet<String> words = new TreeSet<>();
        for (var tokens = new java.util.StringTokenizer(element.toString(), " ,[]"); tokens.hasMoreTokens();)
            words.add(tokens.nextToken());
        return words.toString();
    }

    static List<String> namesOf(Collection<Module> modules, Predicate<Module> isWanted) {
        List<String> names = new ArrayList<>();
        for (Module module : modules)
            if (isWanted.test(module))
                names.add(module.getName());
        return names;
    }

    static String nameOf(ClassLoader loader) {
        return loader == null ? "boot" : loader.getName();
    }

    static void print(Object... parts) {
        for (Object part : parts)
            report.append(part).append(' ');
        report.append('\n');
    }

    static void require(boolean holds, String what) {
        if (!holds)
            throw new AssertionError("wrong: " + what);
    }
}
