import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Prints the simple names of the JDK's public types; those that only an anonymous class can instantiate end in {}. */
class ListTypes {
    public static void main(String[] args) throws Exception {
        for (ModuleReference reference : ModuleFinder.ofSystem().findAll()) {
            Module module = ModuleLayer.boot().findModule(reference.descriptor().name()).orElse(null);
            if (module == null || !module.getName().startsWith("java.")) {
                continue;
            }
            try (ModuleReader reader = reference.open()) {
                reader.list().filter(path -> path.endsWith(".class") && !path.contains("-")).forEach(path -> print(module, path));
            }
        }
    }

    static void print(Module module, String path) {
        Class<?> type = Class.forName(module, path.replace(".class", "").replace('/', '.'));
        if (type == null || !module.isExported(type.getPackageName()) || !Modifier.isPublic(type.getModifiers())) {
            return;
        }
        // A nested type goes by its outer type's name unless it is imported, and then the import tells.
        if (type.getEnclosingClass() != null) {
            return;
        }
        boolean concrete = !Modifier.isAbstract(type.getModifiers()) && type.getConstructors().length > 0;
        boolean extensible = type.isInterface() || Arrays.stream(type.getDeclaredConstructors())
                .anyMatch(constructor -> (constructor.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0);
        if (concrete || extensible) {
            System.out.println(type.getSimpleName() + (concrete ? "" : "{}"));
        } else if (type.getClasses().length > 0) {
            System.out.println(type.getSimpleName() + "{}");
        }
    }
}
