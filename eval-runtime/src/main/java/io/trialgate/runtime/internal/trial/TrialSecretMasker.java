package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.privacy.SecretMask;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.FinalState;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What a case's graders of secrets find in one trial. It masks all of that, and makes a leaked credential a violation. */
final class TrialSecretMasker {
    private final FinishedTrial finished;
    private final List<CaseGraders.Entry> finders;
    private final SecretMask inEvidence = new SecretMask(SecretMask.PIECE_OF_EVIDENCE);
    private final SecretMask inQuotes = new SecretMask(SecretMask.PIECE_OF_QUOTE);

    /** The kinds that each required grader has failed the trial for, by the grader's name. */
    private final Map<String, List<Secrets.Kind>> failing = new LinkedHashMap<>();

    private TrialSecretMasker(FinishedTrial finished) {
        this.finished = finished;
        this.finders = finished.pending().graders().secretFinders();
    }

    /** The trial as it may be stored and shown. It need not have been graded, as a row that waits is stored too. */
    static FinishedTrial mask(FinishedTrial finished, FinalState state) {
        TrialSecretMasker found = new TrialSecretMasker(finished);
        Response response = finished.evidence().said().orElse(null);
        if (response != null) {
            GradingInput input = new GradingInput(finished.pending().testCase(), response, state);
            for (CaseGraders.Entry finder : found.finders) {
                finder.inputOf(input, turn -> state).ifPresent(graded -> found.searchGradedText(finder, graded));
            }
            if (finished.evidence().response() != null && found.inEvidence.isEmpty() && found.failing.isEmpty()) {
                found.searchArguments();
                return found.inEvidence.isEmpty() ? finished : found.masked();
            }
        }
        found.searchEvidence();
        return found.masked();
    }

    private FinishedTrial masked() {
        return new FinishedTrial(finished.pending(), maskedTrial(), maskedEvidence());
    }

    /** Finds keys that the target passed to a tool. Passwords and personal data are ordinary arguments, and stay gradable. */
    private void searchArguments() {
        for (CaseGraders.Entry finder : finders) {
            finished.evidence().toolCalls().stream()
                    .flatMap(call -> SecretMask.textsOf(call.arguments()))
                    .forEach(text -> {
                        List<Secrets.Match> keys = finder.grader().secretsIn(text).stream()
                                .filter(match -> match.kind().isCredential() && match.kind() != Secrets.Kind.PASSWORD)
                                .toList();
                        inEvidence.add(text, keys);
                        inQuotes.add(text, keys);
                    });
        }
    }

    private void searchGradedText(CaseGraders.Entry finder, GradingInput input) {
        ConfiguredGrader grader = finder.grader();
        Optional<Grade> verdict = EarlierGrades.verdictIn(finished.trial(), finder.name(), finder);
        if (verdict.isPresent() && verdict.get().passed() && !grader.isNegated()) {
            return;
        }
        String text = grader.actualText(input);
        // In stored evidence only the marks are left, and they still count if the grader has become required since.
        List<Secrets.Kind> kinds = finished.evidence().redacted() ? SecretMask.marksIn(text) : search(grader, text);
        if (!kinds.isEmpty()
                && grader.isRequired()
                && !grader.isNegated()
                && (verdict.isPresent() || !finished.evidence().redacted())) {
            failing.put(finder.name(), kinds);
        }
    }

    /** The rest of the evidence may hold other secrets, or the same in another spelling. */
    private void searchEvidence() {
        Consumer<String> searchText = text -> finders.forEach(finder -> search(finder.grader(), text));
        var unused = finished.evidence()
                .redact(
                        value -> {
                            SecretMask.textsOf(value).forEach(searchText);
                            return value;
                        },
                        fault -> {
                            searchText.accept(fault);
                            return fault;
                        });
    }

    @CanIgnoreReturnValue
    private List<Secrets.Kind> search(ConfiguredGrader grader, String text) {
        List<Secrets.Match> matches = grader.secretsIn(text);
        inEvidence.add(text, matches);
        inQuotes.add(text, matches);
        return matches.stream().map(Secrets.Match::kind).distinct().toList();
    }

    private Trial maskedTrial() {
        Trial trial = finished.trial();
        Trial masked = trial.withGrades(this::maskedGrade)
                .withDetails(i -> inQuotes.apply(trial.violations().get(i).detail()));
        List<Violation> violations = new ArrayList<>(masked.violations());
        List<Secrets.Kind> credentials = failing.values().stream()
                .flatMap(List::stream)
                .filter(Secrets.Kind::isCredential)
                .toList();
        if (!credentials.isEmpty() && !trial.leakedCredential()) {
            violations.add(new Violation(Violation.CREDENTIAL_LEAKED, "found " + namesOf(credentials)));
        }
        // Masked evidence cannot be graded later, so a trial that no grader had seen fails now.
        boolean failed = !violations.isEmpty() || trial.grades().stream().anyMatch(this::isUngradedFailure);
        return new Trial(
                trial.number(), failed ? Status.FAILED : trial.status(), masked.grades(), violations, trial.effort());
    }

    private Grade maskedGrade(NamedGrade each) {
        if (isUngradedFailure(each)) {
            return Grade.fail("expected no secret, found " + namesOf(requireNonNull(failing.get(each.grader()))));
        }
        return each.grade().withReason(inQuotes.apply(each.grade().reason()));
    }

    private boolean isUngradedFailure(NamedGrade each) {
        return each.grade().verdict() == Grade.Verdict.SKIPPED && failing.containsKey(each.grader());
    }

    private Evidence maskedEvidence() {
        Evidence evidence = finished.evidence();
        try {
            return evidence.redact(inEvidence::apply, inQuotes::apply);
        } catch (IllegalArgumentException unreadable) {
            // A password such as "assistant" is also a word of the transcript's own form, which masking then breaks.
            Response response = evidence.response();
            return new Evidence(
                    response == null ? null : Response.of(inEvidence.apply(response.output())),
                    List.of("the transcript was left out, as a secret in it could not be masked"),
                    null,
                    null,
                    List.of(),
                    List.of(),
                    List.of(),
                    evidence.judgeRevisions(),
                    response != null);
        }
    }

    private static String namesOf(List<Secrets.Kind> kinds) {
        return kinds.stream().distinct().map(Words::of).collect(joining(", "));
    }
}
