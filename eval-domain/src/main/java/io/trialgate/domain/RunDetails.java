package io.trialgate.domain;

import com.google.common.collect.ImmutableMap;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a person tells runs apart by. No digest and no decision depends on it, and all of it is users' text.
 *
 * @param settings the {@code --set} paths with their values, in the order given
 * @param model the target's, as the eval names it
 * @param pullRequest whether CI was building a pull request, which comes from {@code branch} of this repository or of a fork
 * @param variant whether the run is one of a comparison's, or a regrade of one
 */
public record RunDetails(
        Optional<String> label,
        Map<String, Value> settings,
        Optional<String> model,
        Optional<String> branch,
        Optional<String> commit,
        boolean pullRequest,
        boolean variant) {
    private static final int SHORT_COMMIT = 7;
    private static final int MAX_VALUE_LENGTH = 40;

    /** Copies the settings. */
    public RunDetails {
        settings = ImmutableMap.copyOf(settings);
    }

    /** Reads the fields that {@link #addTo} wrote, any of which may be missing. The model is the manifest's. */
    public static RunDetails from(Value json, Manifest manifest) {
        return new RunDetails(
                text(json.get("label")),
                json.get("set").fields(),
                modelOf(manifest),
                text(json.get("branch")),
                text(json.get("commit")),
                json.get("pull_request").isTrue(),
                json.get("variant").isTrue());
    }

    /** The target's {@code model}, or else the {@code model} in its identity. */
    public static Optional<String> modelOf(Manifest manifest) {
        return text(manifest.target().get("model"))
                .or(() -> text(manifest.target().get("identity").get("model")));
    }

    /** Adds those of {@code label}, {@code set}, {@code model}, {@code branch}, {@code commit}, {@code pull_request} and {@code variant} that apply. */
    public Value.Builder addTo(Value.Builder json) {
        return json.put("label", label.orElse(null))
                .put("set", settings.isEmpty() ? Value.MISSING : Value.from(settings))
                .put("model", model.orElse(null))
                .put("branch", branch.orElse(null))
                .put("commit", commit.orElse(null))
                .put("pull_request", pullRequest ? Value.of(true) : Value.MISSING)
                .put("variant", variant ? Value.of(true) : Value.MISSING);
    }

    /** The start of the commit's hash, as git shows it. */
    public Optional<String> shortCommit() {
        return commit.map(hash -> hash.substring(0, Math.min(SHORT_COMMIT, hash.length())));
    }

    /** The label, or with none the settings, as in {@code target.model=x, target.system=Be brief.} */
    public Optional<String> name() {
        return label.or(this::settingsText);
    }

    /** The settings, with long values cut short; empty if there are none. */
    public Optional<String> settingsText() {
        return settings.entrySet().stream()
                .map(each -> each.getKey() + "=" + Words.shorten(each.getValue().text(), MAX_VALUE_LENGTH))
                .reduce((first, second) -> first + ", " + second);
    }

    /** What is known, such as {@code terse}, {@code model gpt-5}, {@code branch main} and {@code commit 3f2a1c9}. */
    public List<String> phrases() {
        return Stream.of(
                        name(),
                        model.map("model "::concat),
                        branch.map((pullRequest ? "pull request from " : "branch ")::concat),
                        shortCommit().map("commit "::concat))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> text(Value value) {
        return value.isText() && !value.text().isEmpty() ? Optional.of(value.text()) : Optional.empty();
    }
}
