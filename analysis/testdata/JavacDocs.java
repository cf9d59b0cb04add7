import com.sun.source.doctree.*;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Prints, for each file in a folder that javac can parse, the lines at which its doc comment parser shows a mismatch. */
class JavacDocs extends TreePathScanner<Void, Void> {
    final List<String> found = new ArrayList<>();
    CompilationUnitTree unit;
    DocTrees trees;
    int documented;

    public static void main(String[] args) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
        for (Path path : Files.list(Path.of(args[0])).toList()) {
            DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) compiler.getTask(null, files, problems, List.of("-proc:none"), null, files.getJavaFileObjects(path));
            JavacDocs docs = new JavacDocs();
            docs.unit = task.parse().iterator().next();
            if (problems.getDiagnostics().stream().noneMatch(d -> d.getKind() == Diagnostic.Kind.ERROR)) {
                docs.trees = DocTrees.instance(task);
                docs.scan(docs.unit, null);
                System.out.println(path.getFileName() + " " + docs.documented + " " + String.join(" ", docs.found));
            }
        }
    }

    @Override
    public Void visitMethod(MethodTree method, Void nothing) {
        DocCommentTree doc = trees.getDocCommentTree(getCurrentPath());
        if (doc != null) {
            documented++;
            check(method, doc);
        }
        return super.visitMethod(method, nothing);
    }

    void check(MethodTree method, DocCommentTree doc) {
        List<String> names = method.getParameters().stream().map(p -> p.getName().toString()).toList();
        List<String> typeNames = method.getTypeParameters().stream().map(p -> p.getName().toString()).toList();
        Set<String> listed = new HashSet<>();
        boolean stale = false;
        for (DocTree tag : doc.getBlockTags()) {
            long line = unit.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(unit, doc, tag));
            if (tag instanceof ParamTree param && (param.isTypeParameter() ? typeNames : names).contains(param.getName().toString())) {
                if (!param.isTypeParameter()) {
                    listed.add(param.getName().toString());
                }
            } else if (tag instanceof ParamTree || tag instanceof ErroneousTree error && error.getBody().startsWith("@param")) {
                stale = found.add("param@" + line);
            } else if (tag instanceof ReturnTree && (method.getReturnType() == null || method.getReturnType().toString().equals("void"))) {
                found.add("return@" + line);
            }
        }
        boolean inherits = doc.toString().contains("{@inheritDoc") || method.getModifiers().getAnnotations().toString().contains("Override");
        if (!stale && !inherits && !listed.isEmpty() && listed.size() < names.size()) {
            found.add("unlisted@" + listed.size() + "/" + names.size());
        }
    }
}
