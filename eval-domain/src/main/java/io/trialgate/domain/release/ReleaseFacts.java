package io.trialgate.domain.release;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an approver should know of a run beside its decision. It names suites and cases, and quotes none.
 *
 * @param syntheticSuites those whose provenance says that their cases are made up
 * @param missingKinds the kinds of suite that the eval has none of
 * @param observed the parts of the build's identity that Trialgate saw for itself
 * @param stated the parts that it was only told
 * @param caseChanges a phrase for each case that was changed, retired or removed since an earlier run
 */
public record ReleaseFacts(
        List<String> syntheticSuites,
        List<String> missingKinds,
        List<String> observed,
        List<String> stated,
        List<String> caseChanges) {
    private static final int MAX_IDENTITY_LENGTH = 200;

    /** The facts of a run with this manifest, in which these revisions of a model answered. */
    public static ReleaseFacts of(Manifest manifest, List<String> revisions, List<String> caseChanges) {
        Map<String, Value> suites = manifest.dataset().get("suites").fields();
        Set<String> kinds =
                suites.values().stream().map(suite -> suite.get("kind").text()).collect(Collectors.toSet());
        List<String> known = revisions.stream()
                .filter(revision -> !revision.equals(ModelDetails.UNKNOWN_REVISION))
                .toList();
        return new ReleaseFacts(
                suites.entrySet().stream()
                        .filter(suite ->
                                suite.getValue().at("/provenance/synthetic").isTrue())
                        .map(Map.Entry::getKey)
                        .toList(),
                Stream.of(SuiteKind.values())
                        .map(Words::of)
                        .filter(kind -> !kinds.contains(kind))
                        .toList(),
                observed(manifest.target(), known),
                stated(manifest.target(), known),
                caseChanges);
    }

    /** Reads what {@link #toValue} wrote. A promotion of format 1 has none, and gives empty lists. */
    public static ReleaseFacts from(Value json) {
        Function<String, List<String>> texts =
                key -> json.get(key).items().stream().map(Value::text).toList();
        return new ReleaseFacts(
                texts.apply("synthetic_suites"),
                texts.apply("missing_kinds"),
                texts.apply("observed"),
                texts.apply("stated"),
                texts.apply("case_changes"));
    }

    public Value toValue() {
        return Value.object()
                .put("synthetic_suites", Value.from(syntheticSuites))
                .put("missing_kinds", Value.from(missingKinds))
                .put("observed", Value.from(observed))
                .put("stated", Value.from(stated))
                .put("case_changes", Value.from(caseChanges))
                .build();
    }

    /** The lines to show, by a label of one word. A label with nothing to say is left out. */
    public Map<String, List<String>> lines() {
        Map<String, List<String>> lines = new LinkedHashMap<>();
        lines.put("synthetic", sentence("made-up cases in ", syntheticSuites));
        lines.put("missing", sentence("no suite of these kinds: ", missingKinds));
        lines.put(
                "observed",
                observed.isEmpty() && !stated.isEmpty()
                        ? List.of("nothing of the build's identity")
                        : sentence("", observed));
        lines.put("stated", sentence("taken on trust: ", stated));
        lines.put("cases", caseChanges);
        lines.values().removeIf(List::isEmpty);
        return lines;
    }

    private static List<String> sentence(String start, List<String> parts) {
        return parts.isEmpty() ? List.of() : List.of(start + String.join(", ", parts));
    }

    private static List<String> observed(Value target, List<String> revisions) {
        List<String> parts = new ArrayList<>();
        if (!target.get("files").isAbsent()) {
            parts.add("the content of its listed files");
        }
        if (!target.at("/observed/files").isAbsent()) {
            parts.add("the program's code");
        }
        target.at("/observed/variables").fields().keySet().forEach(name -> parts.add("the variable " + name));
        if (!target.get("reported_identity").isAbsent()) {
            parts.add("the service's own answer "
                    + Words.shorten(target.get("reported_identity").text(), MAX_IDENTITY_LENGTH));
        }
        revisions.forEach(revision -> parts.add("the model revision " + revision));
        return parts;
    }

    private static List<String> stated(Value target, List<String> revisions) {
        List<String> parts = new ArrayList<>();
        target.get("identity")
                .fields()
                .forEach((name, value) -> parts.add(Words.shorten(name + "=" + value.text(), MAX_IDENTITY_LENGTH)));
        if (revisions.isEmpty() && target.get("model").isText()) {
            parts.add("the model " + target.get("model").text());
        }
        return parts;
    }
}
