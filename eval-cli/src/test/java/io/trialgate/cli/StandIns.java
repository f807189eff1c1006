package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Makes up the files, programs and variables that an example names, so that it can be loaded on any machine. */
final class StandIns {
    private static final Pattern FILES =
            Pattern.compile("\\b(?:\\w+_file|files): (\\[.*?]|[\\w./-]+)|cases: (\\S+\\.(?:jsonl|csv))");
    private static final Pattern FIXTURES = Pattern.compile("\\bfixture: ([\\w./-]+)");
    private static final Pattern PROGRAMS = Pattern.compile("\\bcommand: \\[([\\w./-]+)");
    private static final Pattern SERVER_TOOLS = Pattern.compile("\\b(?:name|state|undone_by|requires): ([\\w.-]+)");
    private static final Pattern VARIABLES = Pattern.compile("(?:\\b|_)env: (\\[.*?]|\\{.*?}|\\w+)");

    private StandIns() {}

    static void writeFiles(String eval, Path folder) throws IOException {
        for (String name : names(FILES, eval)) {
            write(folder.resolve(name));
        }
        for (String name : names(FIXTURES, eval)) {
            if (name.endsWith(".sql")) {
                Files.writeString(
                        folder.resolve(name), Files.readString(Path.of("../examples/support-agent/shop.sql")));
            } else if (name.endsWith(".json")) {
                write(folder.resolve(name));
            } else {
                Files.createDirectories(folder.resolve(name));
            }
        }
    }

    /** The variables to load it with. Its programs are put in the folder, which is the PATH. */
    static Map<String, String> variables(String eval, Path folder) throws IOException {
        for (String name : names(PROGRAMS, eval)) {
            Path program = write(folder.resolve(name));
            if (eval.contains("type: mcp")) {
                // Loading the eval starts its server, to list the tools.
                Files.writeString(
                        program,
                        "#!/bin/sh\n" + MadeUpServer.script() + " " + String.join(" ", names(SERVER_TOOLS, eval)));
            }
            assertThat(program.toFile().setExecutable(true)).isTrue();
        }
        Map<String, String> variables = new HashMap<>(Map.of("PATH", folder.toString(), "OPENAI_API_KEY", "made-up"));
        names(VARIABLES, eval).forEach(name -> variables.put(name, "made-up"));
        return variables;
    }

    /** The words that the pattern's groups hold. */
    private static List<String> names(Pattern pattern, String eval) {
        return pattern.matcher(eval)
                .results()
                .map(match -> match.group(match.group(1) == null ? 2 : 1))
                .flatMap(Pattern.compile("[^\\w./-]+")::splitAsStream)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** But for a table, the content serves as a case, a schema and a prompt alike. */
    private static Path write(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, file.toString().endsWith(".csv") ? "input,expected\na,b\n" : "{}\n");
    }
}
