package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;

import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.TestAbortedException;

/** Tries the fenced examples of the README and of every page in docs, and loads the folders in examples. */
class DocsTest {
    private static final Path PLUGIN = Path.of("../examples/plugin/src");
    private static final Pattern FENCE = Pattern.compile("(?ms)^```(yaml|java|json)\n(.*?)^```");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\(([^):#]*)(?:#([^)]+))?\\)");
    private static final String IMPORTS = Stream.of(
                    "java.util",
                    "java.util.concurrent",
                    "java.util.concurrent.atomic",
                    "java.util.stream",
                    "java.nio.file",
                    "java.time",
                    "org.junit.jupiter.api",
                    "io.trialgate.testkit",
                    "io.trialgate.testkit.contract",
                    "io.trialgate.domain",
                    "io.trialgate.domain.gate",
                    "io.trialgate.domain.message",
                    "io.trialgate.domain.value",
                    "io.trialgate.ports",
                    "io.trialgate.runtime",
                    "io.trialgate.specs",
                    "static io.trialgate.Evals",
                    "io.trialgate.grader.deterministic",
                    "io.trialgate.grader.judge")
            .map(name -> "import " + name + ".*;")
            .collect(joining("", "import static org.assertj.core.api.Assertions.assertThat;", ""));

    @TempDir
    Path folder;

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
            return Stream.concat(
                            Stream.of(Path.of("../README.md")),
                            docs.filter(page -> page.toString().endsWith(".md")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesWorkAndLinksLeadSomewhere(Path page) throws Throwable {
        String text = Files.readString(page);
        RELATIVE_LINK
                .matcher(text.replaceAll("`[^`\n]*]\\([^`\n]*`(?!])", ""))
                .results()
                .forEach(link -> assertLeadsSomewhere(page, link.group(1), link.group(2)));
        for (Matcher block = FENCE.matcher(text); block.find(); ) {
            switch (block.group(1)) {
                case "java" -> tryJava(block.group(2));
                case "yaml" -> load(block.group(2));
                default -> assertThat(Json.parse(block.group(2)).isObject()).isTrue();
            }
        }
    }

    private static void assertLeadsSomewhere(Path page, String file, String heading) {
        Path linked = file.isEmpty() ? page : page.resolveSibling(file);
        assertThat(linked).exists();
        if (heading != null) {
            assertThat(linked).content(UTF_8).containsPattern("(?im)^#+ " + heading.replace("-", "\\W+") + "$");
        }
    }

    static List<Path> examples() throws IOException {
        try (Stream<Path> examples = Files.list(Path.of("../examples"))) {
            // A Maven project brings classes of its own, and CI builds it.
            return examples.filter(example -> Files.isDirectory(example) && !Files.exists(example.resolve("pom.xml")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleFolderLoadsWithItsOwnFiles(Path example) throws IOException {
        Path file = example.resolve("eval.yaml");
        String text = Files.readString(file);
        Eval loaded =
                Eval.from(file).variables(StandIns.variables(text, folder)).build();
        assertThat(text).contains("\nname: " + loaded.name() + "\n");
    }

    /** An eval with its cases written in is run. A fragment is made whole; it and one that names files are loaded. */
    private void load(String yaml) throws IOException {
        String eval = yaml.startsWith("- ") ? "graders:\n" + yaml : yaml;
        String suite = "suites:\n  - name: example\n    cases: [{input: a, output: b}]\n";
        if (eval.startsWith("graders:")) {
            eval = suite + eval.indent(4);
        }
        for (String part : List.of("name: example\n", "target: {type: recorded}\n", suite)) {
            if (!("\n" + eval).contains("\n" + part.substring(0, part.indexOf(':') + 1))) {
                eval += part;
            }
        }
        StandIns.writeFiles(eval, folder);
        Eval loaded = Eval.from(Files.writeString(folder.resolve("eval.yaml"), eval))
                .variables(StandIns.variables(eval, folder))
                .build();
        EvalSchema.assertAccepts(folder.resolve("eval.yaml"));
        if (eval.equals(yaml) && !yaml.contains(".jsonl") && yaml.contains("type: recorded")) {
            Trialgate.builder().build().run(loaded).requirePass();
        }
    }

    private void tryJava(String code) throws Throwable {
        if (!isExcerptOfAnExample(code)) {
            compileAndRun(code);
        }
    }

    /** A block that needs a framework quotes one of the example projects, which CI builds. Indentation may differ. */
    private static boolean isExcerptOfAnExample(String code) throws IOException {
        UnaryOperator<String> unindented = text -> text.replaceAll("(?m)^ +", "");
        try (Stream<Path> files = Files.walk(Path.of("../examples"))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".java")).toList()) {
                if (unindented.apply(Files.readString(file)).contains(unindented.apply(code))) {
                    return true;
                }
            }
        }
        return false;
    }

    @Test
    void thePluginExamplePassesItsContracts() throws Throwable {
        compile(pluginSources());
        URL[] classPath = {
            folder.toUri().toURL(), PLUGIN.resolve("main/resources").toUri().toURL()
        };
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(classPath, usual)) {
            Thread.currentThread().setContextClassLoader(loader);
            for (String name : List.of("com.acme.AcmeModelTest", "com.acme.MaxWordsTest")) {
                Class<?> test = loader.loadClass(name);
                List<Method> factories = findAnnotatedMethods(test, TestFactory.class, HierarchyTraversalMode.TOP_DOWN);
                assertThat(factories).isNotEmpty();
                for (Method factory : factories) {
                    execute((Stream<?>) ReflectionSupport.invokeMethod(factory, ReflectionSupport.newInstance(test)));
                }
            }
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    private static List<Path> pluginSources() throws IOException {
        try (Stream<Path> files = Files.walk(PLUGIN)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    private void compile(List<Path> sources) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] arguments = Stream.concat(
                        Stream.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()),
                        sources.stream().map(Path::toString))
                .toArray(String[]::new);
        int exit = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments);
        assertThat(exit).as(errors.toString(UTF_8)).isZero();
    }

    /** An example is statements, or a test factory whose tests are then run. */
    private void compileAndRun(String code) throws Throwable {
        String method = code.startsWith("@TestFactory")
                ? "public " + code
                : "public void run() throws Exception {\n" + code + "}";
        Path source =
                Files.writeString(folder.resolve("Example.java"), IMPORTS + "public class Example {" + method + "}");
        compile(List.of(source));
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Class<?> example = loader.loadClass("Example");
            Method only = Stream.of(example.getDeclaredMethods())
                    .filter(each -> !each.isSynthetic())
                    .findFirst()
                    .orElseThrow();
            if (only.invoke(example.getConstructor().newInstance()) instanceof Stream<?> tests) {
                execute(tests);
            }
        }
    }

    private static void execute(Stream<?> nodes) throws Throwable {
        for (Object node : nodes.toList()) {
            if (node instanceof DynamicContainer container) {
                execute(container.getChildren());
                continue;
            }
            try {
                ((DynamicTest) node).getExecutable().execute();
            } catch (TestAbortedException tolerated) {
                assertThat(tolerated).hasMessageStartingWith("the gate tolerates");
            }
        }
    }
}
