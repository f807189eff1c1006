package io.trialgate.runtime.internal.records;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.privacy.InlineCredentials;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.load.LoadedEval;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a new run's details. A run's record is never purged and is shown freely, so they hold no secret and no case's text. */
public final class DetailsRecorder {
    private static final String WITHHELD = "[withheld]";
    private static final int MAX_NAME_LENGTH = 300;

    private final LoadedEval eval;
    private final @Nullable String label;
    private final boolean variant;

    public DetailsRecorder(LoadedEval eval, @Nullable String label, boolean variant) {
        this.variant = variant;
        this.eval = eval;
        this.label = label;
    }

    /** For a run of the target. */
    public RunDetails ofRun(Manifest manifest) {
        GitHead git = GitHead.of(eval.source().folder());
        CiBuild ci = new CiBuild(eval.variables());
        // A job may check out something else than it was started for, and then its branch does not apply.
        boolean sameCommit = git.commit().isEmpty()
                || ci.commit()
                        .filter(hash -> !git.commit().get().startsWith(hash))
                        .isEmpty();
        Optional<String> statedBranch = stated("TRIALGATE_BRANCH");
        Optional<String> branch = statedBranch
                .or(ci::pullRequestBranch)
                .or(() -> ci.pushedBranch().filter(name -> sameCommit))
                .or(git::branch);
        Optional<String> commit = stated("TRIALGATE_COMMIT").or(git::commit).or(ci::commit);
        return new RunDetails(
                label(),
                settings(),
                RunDetails.modelOf(manifest),
                branch.map(name -> Words.shorten(name, MAX_NAME_LENGTH)),
                commit.map(hash -> Words.shorten(hash, MAX_NAME_LENGTH)),
                statedBranch.isEmpty() && ci.pullRequestBranch().isPresent(),
                variant);
    }

    /** For a regrade, whose evidence still comes from its source's target, branch and commit. */
    public RunDetails ofRegrade(RunDetails source) {
        Map<String, Value> settings = new LinkedHashMap<>(source.settings());
        settings.keySet().removeIf(path -> !isOfTarget(path));
        Map<String, Value> own = settings();
        own.keySet().removeIf(DetailsRecorder::isOfTarget);
        settings.putAll(own);
        return new RunDetails(
                label().or(source::label),
                settings,
                source.model(),
                source.branch(),
                source.commit(),
                source.pullRequest(),
                source.variant());
    }

    private Optional<String> stated(String variable) {
        return eval.variables().plain(variable).map(String::strip);
    }

    /** The label, as it may be shown. */
    public Optional<String> label() {
        return Optional.ofNullable(label).map(text -> holdsSecret("", Value.of(text)) ? WITHHELD : text);
    }

    /** The eval's settings, as they may be shown. */
    public Map<String, Value> settings() {
        Map<String, Value> kept = new LinkedHashMap<>();
        eval.source()
                .settings()
                .forEach((path, value) -> kept.put(
                        eval.redactor().clean(Value.of(path)).text(),
                        mayHoldCaseText(path, value) ? Value.of(WITHHELD) : withoutSecrets(path, value)));
        return kept;
    }

    /** An object keeps its other fields, so that whole targets can still be told apart. */
    private Value withoutSecrets(String path, Value value) {
        if (!value.isObject()) {
            return holdsSecret(path, value) ? Value.of(WITHHELD) : value;
        } else if (value.fields().keySet().stream().anyMatch(key -> holdsSecret("", Value.of(key)))) {
            return Value.of(WITHHELD);
        }
        Value.Builder kept = Value.object();
        value.fields().forEach((key, field) -> kept.put(key, withoutSecrets(path + "." + key, field)));
        return kept.build();
    }

    private boolean holdsSecret(String path, Value value) {
        Value named = value;
        for (String step : Lists.reverse(Splitter.on('.').splitToList(path))) {
            named = Value.object().put(step, named).build();
        }
        // These keys give the names of variables, under the names of the headers or fields that take their values.
        boolean namesVariables = path.contains("_env.") || path.endsWith("_env");
        return eval.redactor().findsSecretIn(value)
                || !eval.canaries().hide(value).equals(value)
                || (namesVariables
                        ? InlineCredentials.isIn(value.text())
                        : InlineCredentials.find(named).isPresent());
    }

    /** True for cases that are written out, for a canary, and for what may be a holdout's graders, which can hold its answers. */
    private boolean mayHoldCaseText(String path, Value value) {
        List<String> steps = List.of(path.split("\\."));
        if (!steps.get(0).equals("suites")) {
            // A matrix may vary any path, and tells nothing of one run.
            return steps.get(0).equals("matrix");
        }
        boolean nested = value.isList() || value.isObject();
        if (steps.contains("graders") && !steps.contains("cases")) {
            return eval.suites().stream().anyMatch(suite -> suite.kind() == SuiteKind.HOLDOUT);
        }
        return nested
                || steps.contains("canary")
                || steps.subList(0, steps.size() - 1).contains("cases");
    }

    private static boolean isOfTarget(String path) {
        return path.equals("target") || path.startsWith("target.");
    }
}
