package io.trialgate.pages;

import io.trialgate.domain.gate.EvalSteps;
import io.trialgate.domain.gate.NextStep;
import io.trialgate.ports.RunView;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** What a report tells its reader to do next. */
public final class Advice {
    private Advice() {}

    /** Empty if there is nothing to do, or if it would take a command, and no command can reach the run. */
    public static Optional<String> next(RunView run) {
        AtomicBoolean isCommand = new AtomicBoolean();
        NextStep.LineFormatter typed = words -> {
            isCommand.set(true);
            return command(run, words);
        };
        return new NextStep(
                        run.id(),
                        run.baseline().orElse(null),
                        run.outcome(),
                        run.disputedTrials() > 0,
                        steps(run),
                        typed)
                .advice()
                .filter(advice ->
                        !isCommand.get() || !isInJava(run) || storeOf(run).isPresent());
    }

    static EvalSteps steps(RunView run) {
        return EvalSteps.of(run.manifest(), run.context(), "EVAL", words -> command(run, words));
    }

    /** Java code chooses its own store, which the command would not find by itself. */
    private static String command(RunView run, String... words) {
        Stream<String> store =
                storeOf(run).filter(unused -> isInJava(run)).stream().flatMap(place -> Stream.of("--store", place));
        return NextStep.spell(Stream.concat(Stream.of(words), store).toArray(String[]::new));
    }

    private static boolean isInJava(RunView run) {
        return run.context().get(EvalSteps.IN_JAVA).isTrue();
    }

    /** Empty for a run that was kept only in memory. */
    private static Optional<String> storeOf(RunView run) {
        String results = run.context().get("results").text();
        String folder = "/runs/" + run.id();
        return results.endsWith(folder) && !results.startsWith("memory:")
                ? Optional.of(results.substring(0, results.length() - folder.length()))
                : Optional.empty();
    }
}
