package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Permissions;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.internal.invariant.Canary;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.CaseSourceProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Recording;
import io.trialgate.support.grading.ConfiguredGrader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A suite with its graders built and its cases ready to be read.
 *
 * @param trials 0 if not stated: one for a live target, and as many as there are for a recording
 * @param keepsText false if only grades are stored
 * @param about what the manifest says of it, beside its cases
 */
public record LoadedSuite(
        String name,
        SuiteKind kind,
        CaseSource source,
        SuiteGraders graders,
        Permissions permissions,
        int trials,
        Duration timeout,
        int stage,
        boolean keepsText,
        AcceptedFindings accepted,
        Value about,
        Location location) {

    private static final int MAX_TRIALS = 1000;
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);

    private enum Keep {
        EVIDENCE,
        GRADES
    }

    /** Reads a suite; the target is null if it was refused. */
    static LoadedSuite read(
            Options options, @Nullable LoadedTarget target, LoadedEval.Need need, List<LoadedRule> rules) {
        String name = NameOption.read(options, "a suite");
        SuiteKind kind = options.choice("kind", SuiteKind.REGRESSION);
        AcceptedFindings accepted = accepted(options);
        Value about = Value.object()
                .put("kind", Words.of(kind))
                .put(AcceptedFindings.KEY, accepted.toValue())
                .put("version", options.optionalText("version").orElse(null))
                .put("sensitivity", options.optionalText("sensitivity").orElse(null))
                .put("provenance", Provenance.read(options))
                .build();
        int trials = options.integer("trials", 1, MAX_TRIALS).orElse(0);
        Duration timeout = options.duration("timeout", DEFAULT_TIMEOUT);
        int stage = options.integer("stage", 0, 1000, 1);
        boolean keepsText = options.choice("keep", Keep.EVIDENCE) == Keep.EVIDENCE;
        List<Spec> graders = options.spec("graders").oneOrMany();
        if (options.parsed("canary", text -> new Canary(name, text)).isPresent() && kind != SuiteKind.HOLDOUT) {
            options.problem("canary", "only a holdout has a canary; say 'kind: holdout', or remove it");
        }
        options.loading().problems().withholdQuotes(kind == SuiteKind.HOLDOUT || SuiteGovernance.isRestricted(about));
        CaseSource source =
                need == LoadedEval.Need.ALL_BUT_CASES && options.value("cases").isText()
                        ? elsewhere(options)
                        : source(options, target);
        options.loading().problems().withholdQuotes(false);
        return new LoadedSuite(
                name,
                kind,
                source,
                SuiteGraders.read(
                        graders,
                        options.loading(),
                        source.isTrusted(),
                        grader -> objection(grader, keepsText),
                        grader -> rules.stream().anyMatch(rule -> rule.needsScore(name, grader))),
                permissions(options),
                trials,
                timeout,
                stage,
                keepsText,
                accepted,
                about,
                options.location());
    }

    private static Optional<String> objection(ConfiguredGrader grader, boolean keepsText) {
        return grader.needsReview() && !keepsText
                ? Optional.of(
                        "needs a person to read the trial, and 'keep: grades' stores no text; remove one of the two")
                : Optional.empty();
    }

    /** A suite's canary, for which its cases need not be at hand. One that is no good is refused where the suite is read. */
    static Optional<Canary> canary(Spec suite) {
        try {
            return suite.value().get("canary").isAbsent()
                    ? Optional.empty()
                    : Optional.of(new Canary(
                            suite.get("name").text(), suite.get("canary").text()));
        } catch (IllegalArgumentException refused) {
            return Optional.empty();
        }
    }

    /** What the manifest says of how it is run. */
    public Value harness() {
        return Value.object()
                .put("trials", Math.max(1, trials))
                .put("timeout_ms", timeout.toMillis())
                .put("stage", stage)
                .put("keep", Words.of(keepsText ? Keep.EVIDENCE : Keep.GRADES))
                .build();
    }

    /** A file of cases that is not read here. If it is here all the same, a sandbox must hide it. */
    private static CaseSource elsewhere(Options options) {
        options.path("cases").ifPresent(options.loading().answerFiles()::add);
        List.of("map", "encoding").forEach(options::has);
        return problems -> () -> null;
    }

    private static CaseSource source(Options options, @Nullable LoadedTarget target) {
        try {
            CaseSource source = open(options, target == null ? null : target.recording());
            // Which columns are cases' and which are recorded outputs' is not known without the target.
            if (target == null) {
                return JavaCases.REFUSED;
            }
            return target.onlyProposesCalls() ? source.withTools() : source;
        } catch (InvalidInputException refusal) {
            options.loading().problems().addAll(refusal);
            List.of("cases", "map", "encoding").forEach(options::has);
            return JavaCases.REFUSED;
        }
    }

    private static CaseSource open(Options options, @Nullable Recording recording) {
        if (recording != null) {
            return recording.cases(options);
        }
        if (options.value("cases").get("type").isText()) {
            return options.block(
                            "cases",
                            block -> block.provider(CaseSourceProvider.class, "source of cases")
                                    .create(block))
                    .orElse(JavaCases.REFUSED);
        }
        return options.loading()
                .plugins()
                .find(CaseSourceProvider.class, "file")
                .orElseThrow(
                        () -> options.refuse("cases", Plugins.needs("reading cases", CaseSourceProvider.class, "file")))
                .create(options);
    }

    private static Permissions permissions(Options options) {
        Value.Builder keys = Value.object();
        for (String key : Permissions.KEYS) {
            Value alone = Value.object().put(key, options.value(key)).build();
            try {
                if (alone.get(key).kind() == Value.Kind.NULL) {
                    options.problem(key, key + " is empty; write [] for none, or remove it");
                }
                keys.put(key, Permissions.from(alone).toValue().get(key));
            } catch (IllegalArgumentException e) {
                options.problem(key, String.valueOf(e.getMessage()));
            }
        }
        return Permissions.from(keys.build());
    }

    private static AcceptedFindings accepted(Options options) {
        try {
            return AcceptedFindings.from(options.value(AcceptedFindings.KEY));
        } catch (IllegalArgumentException e) {
            options.problem(AcceptedFindings.KEY, AcceptedFindings.KEY + ": " + e.getMessage());
            return AcceptedFindings.NONE;
        }
    }
}
