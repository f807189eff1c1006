package io.trialgate.benchmarks;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/**
 * Runs JMH with the arguments given. Unless they say otherwise, it measures allocation and writes jmh-result.json. After
 * {@code --against FILE} it goes on to compare with that earlier result; {@code --compare BEFORE AFTER} only compares.
 */
public final class Benchmarks {
    private static final String USAGE =
            "give --against BEFORE.json and JMH's arguments, or --compare BEFORE.json AFTER.json";
    private static final Map<String, String> DEFAULT =
            Map.of("-rf", "json", "-rff", "jmh-result.json", "-prof", "gc", "-foe", "true");

    private Benchmarks() {}

    public static void main(String[] given) throws IOException {
        List<String> arguments = List.of(given);
        if (arguments.contains("--against") || arguments.contains("--compare")) {
            System.exit(compare(arguments, System.out, System.err));
        }
        Main.main(withUsual(arguments));
    }

    /** Returns the exit code. */
    static int compare(List<String> arguments, PrintStream out, PrintStream err) {
        boolean runs = arguments.get(0).equals("--against") && arguments.size() >= 2;
        if (!runs && !(arguments.get(0).equals("--compare") && arguments.size() == 3)) {
            err.println(USAGE);
            return ScoreComparison.UNDECIDED;
        }
        try {
            // Read first: a wrong name should not cost a run, and the run may write to the same file.
            Map<String, Score> before = Score.read(Path.of(arguments.get(1)));
            Path after = runs ? run(arguments.subList(2, arguments.size())) : Path.of(arguments.get(2));
            return ScoreComparison.report(before, Score.read(after), out);
        } catch (IllegalArgumentException | CommandLineOptionException | RunnerException e) {
            err.println(e.getMessage() == null ? "no benchmark matches; -l lists them" : e.getMessage());
            return ScoreComparison.UNDECIDED;
        }
    }

    private static Path run(List<String> arguments) throws CommandLineOptionException, RunnerException {
        CommandLineOptions options = new CommandLineOptions(withUsual(arguments));
        new Runner(options).run();
        return Path.of(options.getResult().get());
    }

    private static String[] withUsual(List<String> given) {
        List<String> arguments = new ArrayList<>(given);
        DEFAULT.forEach((option, value) -> {
            if (!given.contains(option)) {
                arguments.addAll(List.of(option, value));
            }
        });
        return arguments.toArray(String[]::new);
    }
}
