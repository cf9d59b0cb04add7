import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.security.MessageDigest;
import java.util.*;
import javax.tools.*;

/** Compiles each folder in a folder with -g:none, and prints its name with a digest of its classes, or "fails". */
class Bytecode {
    public static void main(String[] args) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.ISO_8859_1);
        for (Path program : Files.list(Path.of(args[0])).sorted().toList()) {
            Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
            JavaFileManager inMemory = new ForwardingJavaFileManager<>(files) {
                @Override
                public JavaFileObject getJavaFileForOutput(Location where, String name, JavaFileObject.Kind kind, FileObject source) {
                    return new SimpleJavaFileObject(program.resolve("out").toUri(), kind) {
                        @Override
                        public OutputStream openOutputStream() {
                            return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                        }
                    };
                }
            };
            List<Path> sources = Files.walk(program).filter(Files::isRegularFile).sorted().toList();
            boolean compiled = compiler.getTask(Writer.nullWriter(), inMemory, problem -> { }, List.of("-g:none", "-proc:none"), null,
                    files.getJavaFileObjectsFromPaths(sources)).call();
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            classes.values().forEach(bytes -> digest.update(bytes.toByteArray()));
            System.out.println(program.getFileName() + " " + (compiled ? HexFormat.of().formatHex(digest.digest()) : "fails"));
        }
    }
}
