package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Options;
import io.trialgate.support.io.RealPaths;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files that test a target, and so are no part of its build even where they lie beside its code. They are taken from
 * the eval's text and not from its adapters, so that a readback, which builds no suites, finds the same ones.
 *
 * @param data the eval file, files of cases, and the eval's fixture
 * @param graders the files and folders that {@code command} graders, and the environment's server, list or name
 */
record TestFiles(Set<Path> data, Set<Path> graders) {
    /** The paths have no links in them. An eval that was built in Java has no {@code evalFile}. */
    static TestFiles read(Options eval, List<Path> evalFile) {
        TestFiles found = new TestFiles(new HashSet<>(), new HashSet<>());
        Path folder = eval.loading().folder();
        evalFile.forEach(file -> found.data.add(RealPaths.of(file)));
        add(eval.value("environment").get("fixture"), folder, found.data);
        found.addServer(eval.value("environment"), folder);
        for (Value suite : eval.value("suites").oneOrMany()) {
            add(suite.get("cases"), folder, found.data);
            found.addGraders(suite, folder);
        }
        found.addGraders(eval.value(LoadedSimulatedUser.KEY), folder);
        found.graders.removeAll(found.data);
        return found;
    }

    /** Graders may be nested in others, or belong to a case that is written in place. */
    private void addGraders(Value value, Path folder) {
        if (value.isList()) {
            value.items().forEach(item -> addGraders(item, folder));
        } else if (value.get("type").equals(Value.of("command"))) {
            Stream.of("files", "command")
                    .flatMap(key -> value.get(key).oneOrMany().stream())
                    .forEach(name -> add(name, folder, graders));
        } else if (value.isObject()) {
            value.fields().values().forEach(field -> addGraders(field, folder));
        }
    }

    /** A folder that the server's command names, such as a Python package, may hold the target's code too. */
    private void addServer(Value environment, Path folder) {
        Set<Path> named = new HashSet<>();
        environment.get("command").oneOrMany().forEach(name -> add(name, folder, named));
        named.stream().filter(Files::isRegularFile).forEach(graders::add);
        environment.get("files").oneOrMany().forEach(name -> add(name, folder, graders));
    }

    private static void add(Value name, Path folder, Set<Path> paths) {
        try {
            if (name.isText()) {
                paths.add(RealPaths.of(folder.resolve(name.text())));
            }
        } catch (InvalidPathException anArgumentThatIsNoPath) {
            // It names no file.
        }
    }
}
