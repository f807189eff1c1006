package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.ports.GraderProvider;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginJarsTest {
    private static final String SERVICE = "META-INF/services/" + GraderProvider.class.getName();

    @TempDir
    Path folder;

    @Test
    void aVendorsGraderRunsAndTheNextCommandKeepsIt() throws IOException {
        Path plugins = plugin("vendor/picky.jar", "picky", "").getParent();
        Typed run = type("run", eval(), "--plugins", plugins.toString());
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("--plugins " + plugins);
        assertThat(type("trials", "--json").out()).contains("not to my taste");
        assertThat(type("run", eval()).err()).contains("unknown grader 'picky'");
    }

    @Test
    void theVariableNamesFoldersAndOneNamedTwiceCountsOnce() throws IOException {
        String plugins = plugin("vendor/picky.jar", "picky", "").getParent().toString();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Main.run(
                new Terminal(out, out, false, false),
                Map.of(
                        "TRIALGATE_STORE",
                        folder.resolve("store").toString(),
                        "TRIALGATE_PLUGINS",
                        plugins + File.pathSeparator + plugins),
                "run",
                eval());
        assertThat(out.toString(UTF_8)).contains("Decision: FAIL");
    }

    @Test
    void aFolderWithNoPluginIsRefused() throws IOException {
        assertRefused(folder.resolve("nowhere"), "nowhere is not a folder");
        assertRefused(folder, "holds no jar");
        jar(folder.resolve("library.jar"), Map.of("notes.txt", new byte[0]));
        assertRefused(folder, "is a plug-in");
    }

    @Test
    void aBrokenJarIsNamed() throws IOException {
        Path jar = Files.writeString(folder.resolve("broken.jar"), "half a download");
        assertRefused(folder, "broken.jar is not a readable jar");
        jar(jar, Map.of(SERVICE, "acme.Gone # no such class".getBytes(UTF_8)));
        assertRefused(folder, "broken.jar could not be loaded", "acme.Gone");
        assertRefused(
                plugin("unlicensed/picky.jar", "picky", "throw new IllegalStateException(\"no licence\");")
                        .getParent(),
                "picky.jar could not be loaded",
                "no licence");
    }

    @Test
    void clashesAreRefusedBeforeAnythingNeedsThem() throws IOException {
        assertRefused(plugin("rival/picky.jar", "equals", "").getParent(), "two providers are named 'equals'", "Picky");
        Path first = plugin("twice/picky-1.jar", "picky", "");
        Files.copy(first, first.resolveSibling("picky-2.jar"));
        assertRefused(first.getParent(), "picky-1.jar and ", "picky-2.jar; remove one");
    }

    private void assertRefused(Path plugins, String... message) {
        Typed list = type("list", "--plugins", plugins.toString());
        assertThat(list.err()).contains(message).hasLineCount(1);
        assertThat(list.exit()).isEqualTo(2);
    }

    private String eval() throws IOException {
        return Files.writeString(
                        folder.resolve("eval.yaml"),
                        "{name: e, target: {type: recorded}, suites: [{name: s, graders: [{type: picky}], cases: [{input: a, output: b}]}]}")
                .toString();
    }

    private Path plugin(String jar, String type, String constructor) throws IOException {
        Path source = Files.writeString(folder.resolve("Picky.java"), """
                import io.trialgate.ports.*;
                public class Picky implements GraderProvider {
                    public Picky() { %s }
                    public String type() { return "%s"; }
                    public String version() { return "1"; }
                    public Grader create(Options options) { return trial -> io.trialgate.domain.Grade.fail("not to my taste"); }
                }""".formatted(constructor, type));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        return jar(
                folder.resolve(jar),
                Map.of(
                        SERVICE,
                        "Picky\n".getBytes(UTF_8),
                        "Picky.class",
                        Files.readAllBytes(folder.resolve("Picky.class"))));
    }

    private static Path jar(Path file, Map<String, byte[]> entries) throws IOException {
        Files.createDirectories(file.getParent());
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                jar.putNextEntry(new JarEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
        return file;
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
