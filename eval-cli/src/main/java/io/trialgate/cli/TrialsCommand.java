package io.trialgate.cli;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.TrialFilter;
import io.trialgate.runtime.Trialgate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show a run's trials: a line each, or everything about one case.")
final class TrialsCommand extends Subcommand {
    @Mixin
    RunArgument runArgument = new RunArgument();

    @Option(names = "--suite", paramLabel = "NAME", description = "Only this suite.")
    @Nullable
    String suite;

    @Option(
            names = "--case",
            paramLabel = "ID",
            description = "Only this case, with its input, output and grades in full.")
    @Nullable
    String caseId;

    @Option(names = "--tag", paramLabel = "TAG", description = "Only cases with this tag.")
    @Nullable
    String tag;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            split = ",",
            description =
                    "Only these: passed, failed, target_error, environment_error, grader_error, pending_review, not_run; or failing, or unresolved.")
    List<String> statuses = new ArrayList<>();

    @Option(names = "--restricted", description = "Show the text of restricted cases too.")
    boolean restricted;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Run run = runArgument.find(trialgate);
        Iterator<TrialRecord> trials = run.trials(filter(run)).iterator();
        if (!trials.hasNext()) {
            if (caseId != null && statuses.isEmpty() && tag == null) {
                throw new InvalidInputException("run " + run.id() + " has no case " + Words.quote(caseId));
            }
            terminal.note("No trial matches.");
        }
        while (trials.hasNext() && terminal.isOpen() && !Thread.currentThread().isInterrupted()) {
            TrialRecord trial = trials.next();
            if (json) {
                terminal.json(Run.toValue(trial));
            } else if (caseId == null) {
                TrialText.brief(terminal, trial);
            } else {
                TrialText.full(terminal, trial, "");
            }
        }
        if (run.outcome().isEarly()) {
            terminal.flush();
            terminal.note(ResultPhrases.earlyStop(run.outcome()).get(0)
                    + " --status not_run lists the trials that were left out.");
        }
        return Thread.currentThread().isInterrupted() ? Exit.UNFINISHED : Exit.DONE;
    }

    private TrialFilter filter(Run run) {
        TrialFilter filter = new TrialFilter();
        if (suite != null) {

            filter.suite(suite);
        }
        if (restricted) {
            filter.withRestrictedText();
        }
        Set<Status> wanted =
                statuses.stream().flatMap(TrialsCommand::statusesNamed).collect(Collectors.toSet());
        // The many trials that a quick run left out would bury the others.
        boolean listsLeftOut =
                statuses.contains(Words.of(Status.NOT_RUN)) || caseId != null || (json && statuses.isEmpty());
        return filter.status(status -> wanted.isEmpty() || wanted.contains(status))
                .status(status -> listsLeftOut || !run.outcome().isLeftOut(status))
                .cases(label -> (caseId == null || label.id().equals(caseId))
                        && (tag == null || label.tags().contains(tag)));
    }

    private static Stream<Status> statusesNamed(String word) {
        try {
            return switch (word) {
                case "failing" -> Arrays.stream(Status.values()).filter(Status::isFailure);
                case "unresolved" -> Arrays.stream(Status.values()).filter(Status::isUnresolved);
                default -> Stream.of(Words.requireConstant(Status.class, "status", word));
            };
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(String.valueOf(e.getMessage()));
        }
    }
}
