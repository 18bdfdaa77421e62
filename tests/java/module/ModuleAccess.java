// Bytecode in one module reaches another only once it reads it and the package is exported to it.
// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;

public class ModuleAccess {
    static class Definer extends ClassLoader {
        int count;

        /** A new class in the package, whose method `use` resolves the class `used`. */
        Class<?> define(String packageName, String used) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            writer.visit(V17, ACC_PUBLIC, packageName + "/C" + count++, null, "java/lang/Object", null);
            MethodVisitor method = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "use", "()V", null, null);
            method.visitLdcInsn(Type.getObjectType(used.replace('.', '/')));
            method.visitInsn(RETURN);
            method.visitMaxs(0, 0);
            byte[] bytes = writer.toByteArray();
            return defineClass(null, bytes, 0, bytes.length);
        }

        boolean reaches(String packageName, Class<?> used) throws Exception {
            try {
                define(packageName, used.getName()).getMethod("use").invoke(null);
                return true;
            } catch (InvocationTargetException e) {
                Check.that(e.getCause() instanceof IllegalAccessError, "unexpected " + e.getCause());
                return false;
            }
        }
    }

    static ModuleFinder finderOf(ModuleDescriptor descriptor) {
        ModuleReference reference = new ModuleReference(descriptor, null) {
            public ModuleReader open() { throw new UnsupportedOperationException(); }
        };
        return new ModuleFinder() {
            public Optional<ModuleReference> find(String name) {
                return Optional.of(reference).filter(found -> descriptor.name().equals(name));
            }

            public Set<ModuleReference> findAll() { return Set.of(reference); }
        };
    }

    static ModuleLayer.Controller defineModule(ClassLoader loader, ModuleDescriptor.Builder builder) {
        ModuleDescriptor descriptor = builder.build();
        Configuration configuration = ModuleLayer.boot().configuration()
                .resolve(finderOf(descriptor), ModuleFinder.of(), Set.of(descriptor.name()));
        return ModuleLayer.defineModules(configuration, List.of(ModuleLayer.boot()), name -> loader);
    }

    public static void main(String[] args) throws Exception {
        checkReadsAndExports();
        checkConflicts();
    }

    static void checkReadsAndExports() throws Exception {
        Definer loader = new Definer();
        var user = defineModule(loader, ModuleDescriptor.newModule("user").exports("u"));
        var library = defineModule(loader, ModuleDescriptor.newModule("library").exports("api").packages(Set.of("inner")));
        defineModule(loader, ModuleDescriptor.newOpenModule("opened").packages(Set.of("o")));
        Class<?> api = loader.define("api", "X"), inner = loader.define("inner", "X"), open = loader.define("o", "X");
        Module userModule = loader.define("u", "X").getModule();
        Check.eq(inner.getModule().getName(), "library", "module of a class");
        Check.eq(inner.arrayType().getModule(), inner.getModule(), "module of an array");

        Check.that(loader.reaches("u", String.class), "all read java.base");
        Check.that(!loader.reaches("u", Class.forName("jdk.internal.vm.annotation.Stable")), "java.base's internals");
        Check.that(!loader.reaches("u", api), "before it reads");
        user.addReads(userModule, api.getModule());
        Check.that(loader.reaches("u", api), "once it reads");
        Check.that(!loader.reaches("u", inner), "before the export");
        library.addExports(inner.getModule(), "inner", userModule);
        Check.that(loader.reaches("u", inner), "after the export");

        Check.that(loader.reaches("plain", api), "an unnamed module reads all");
        Check.that(!loader.reaches("plain", inner), "the export was qualified");
        Check.that(loader.reaches("plain", open), "an open module exports all");
        Check.that(!loader.reaches("u", ModuleAccess.class), "before it reads an unnamed module");
        user.addReads(userModule, ModuleAccess.class.getModule());
        Check.that(loader.reaches("u", ModuleAccess.class), "once it reads that");
    }

    static void expectConflict(ClassLoader loader, ModuleDescriptor.Builder builder, String message) {
        Check.eq(Check.thrown(LayerInstantiationException.class, () -> defineModule(loader, builder)).getMessage(),
                message, "message");
    }

    static void checkConflicts() {
        Definer loader = new Definer();
        loader.define("plain", "X");
        defineModule(loader, ModuleDescriptor.newModule("first").exports("p"));
        expectConflict(loader, ModuleDescriptor.newModule("first"), "Module first is already defined");
        expectConflict(loader, ModuleDescriptor.newModule("second").exports("p"),
                "Package p for module second is already in another module, first, defined to the class loader");
        expectConflict(loader, ModuleDescriptor.newModule("third").exports("plain"),
                "Package plain for module third is already in the unnamed module defined to the class loader");
        Check.thrown(LayerInstantiationException.class,
                () -> defineModule(loader, ModuleDescriptor.newModule("fourth").exports("java.extra")));
    }
}
