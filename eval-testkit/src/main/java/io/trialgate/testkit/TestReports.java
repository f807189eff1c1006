package io.trialgate.testkit;

import com.google.common.base.Ascii;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Run;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Leaves a run's HTML and Markdown reports in the build's output folder, where CI collects them. */
final class TestReports {
    private static final String PROPERTY = "trialgate.reports";
    private static final int MAX_NAME_LENGTH = 80;

    /** One JVM may run an eval several times, as for several models, and no report may replace another. */
    private static final Set<Path> TAKEN = ConcurrentHashMap.newKeySet();

    private TestReports() {}

    /** Returns the HTML report; empty if there is no build folder, or the reports could not be written. */
    static Optional<Path> write(Run run) {
        try {
            return folder().map(
                            folder -> write(run, freeName(folder, run.manifest().eval())));
        } catch (UncheckedIOException | InvalidInputException e) {
            LoggerFactory.getLogger(EvalTests.class).warn("The reports could not be written: {}", e.getMessage());
            return Optional.empty();
        }
    }

    private static Path write(Run run, Path name) {
        Path html = name.resolveSibling(name.getFileName() + ".html");
        run.report(html);
        run.report(name.resolveSibling(name.getFileName() + ".md"));
        return html;
    }

    private static Optional<Path> folder() {
        String given = System.getProperty(PROPERTY);
        if (given != null) {
            return given.isEmpty() ? Optional.empty() : Optional.of(Path.of(given));
        }
        return Stream.of("target", "build")
                .map(Path::of)
                .filter(Files::isDirectory)
                .findFirst()
                .map(build -> build.resolve("trialgate"));
    }

    private static Path freeName(Path folder, String eval) {
        String name = Ascii.truncate(eval.replaceAll("[^\\w-]+", "_").toLowerCase(Locale.ROOT), MAX_NAME_LENGTH, "");
        Path free = folder.resolve(name).toAbsolutePath();
        for (int number = 2; !TAKEN.add(free); number++) {
            free = free.resolveSibling(name + "-" + number);
        }
        return free;
    }
}
