import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Prints, for each file in a folder that javac can parse, what javac's own tree holds. */
class JavacCounts extends TreeScanner<Void, Void> {
    int methods, classes, loops, allocations, catches, imports, braced, branches, deepest, mostPaths, allPaths;
    int depth, paths;
    CompilationUnitTree unit;
    SourcePositions positions;

    public static void main(String[] args) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
        for (Path path : Files.list(Path.of(args[0])).toList()) {
            DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) compiler.getTask(null, files, problems, List.of("-proc:none"), null, files.getJavaFileObjects(path));
            JavacCounts c = new JavacCounts();
            c.unit = task.parse().iterator().next();
            if (problems.getDiagnostics().stream().anyMatch(d -> d.getKind() == Diagnostic.Kind.ERROR)) {
                continue;
            }
            c.positions = Trees.instance(task).getSourcePositions();
            c.scan(c.unit, null);
            System.out.println(path.getFileName() + " " + c.methods + " " + c.classes + " " + c.loops + " " + c.allocations + " " + c.catches
                    + " " + c.imports + " " + c.braced + "/" + c.branches + " " + c.deepest + " " + c.mostPaths + "/" + c.allPaths);
        }
    }

    @Override
    public Void scan(Tree tree, Void none) {
        if (tree == null) {
            return null;
        }
        int outerDepth = depth, outerPaths = paths;
        switch (tree.getKind()) {
            case IMPORT -> imports++;
            case CLASS, INTERFACE, ENUM, RECORD, ANNOTATION_TYPE -> {
                classes += ((ClassTree) tree).getSimpleName().isEmpty() ? 0 : 1;
                depth = 0;
            }
            case METHOD -> paths = 1;
            case FOR_LOOP -> loop(((ForLoopTree) tree).getStatement());
            case ENHANCED_FOR_LOOP -> loop(((EnhancedForLoopTree) tree).getStatement());
            case WHILE_LOOP -> loop(((WhileLoopTree) tree).getStatement());
            case DO_WHILE_LOOP -> loop(((DoWhileLoopTree) tree).getStatement());
            case IF, SWITCH, SWITCH_EXPRESSION, TRY -> depth++;
            case CATCH -> { catches++; paths++; }
            case CASE -> paths += ((CaseTree) tree).getExpressions().isEmpty() ? 0 : 1;
            case CONDITIONAL_EXPRESSION, CONDITIONAL_AND, CONDITIONAL_OR -> paths++;
            case NEW_ARRAY -> allocations += ((NewArrayTree) tree).getType() == null ? 0 : 1;
            case NEW_CLASS -> allocations++;
            default -> { }
        }
        deepest = Math.max(deepest, depth);
        super.scan(tree, none);
        if (tree instanceof MethodTree method && method.getBody() != null) {
            methods++;
            mostPaths = Math.max(mostPaths, paths);
            allPaths += paths;
        }
        if (tree instanceof ClassTree || tree instanceof MethodTree) {
            paths = outerPaths;
        }
        depth = outerDepth;
        return null;
    }

    /** javac gives each enum constant a `new` that is not in the source. */
    @Override
    public Void visitVariable(VariableTree variable, Void none) {
        if (variable.getInitializer() instanceof NewClassTree && positions.getEndPosition(unit, variable.getType()) < 0
                && variable.getModifiers().getFlags().contains(javax.lang.model.element.Modifier.STATIC)) {
            allocations--;
        }
        return super.visitVariable(variable, none);
    }

    @Override
    public Void visitIf(IfTree tree, Void none) {
        paths++;
        branch(tree.getThenStatement());
        scan(tree.getCondition(), none);
        scan(tree.getThenStatement(), none);
        if (tree.getElseStatement() instanceof IfTree) {
            depth--;
        } else {
            branch(tree.getElseStatement());
        }
        return scan(tree.getElseStatement(), none);
    }

    void loop(StatementTree body) {
        loops++;
        depth++;
        paths++;
        branch(body);
    }

    void branch(StatementTree body) {
        StatementTree only = body instanceof BlockTree block && block.getStatements().size() == 1 ? block.getStatements().get(0) : body;
        if (only == null || only instanceof BlockTree || only instanceof VariableTree || only instanceof ClassTree || only instanceof EmptyStatementTree) {
            return;
        }
        LineMap lines = unit.getLineMap();
        if (lines.getLineNumber(positions.getStartPosition(unit, only)) == lines.getLineNumber(positions.getEndPosition(unit, only) - 1)) {
            branches++;
            braced += only == body ? 0 : 1;
        }
    }
}
