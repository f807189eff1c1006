package io.trialgate.runtime.internal.records;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.json.Json;
import java.nio.file.Path;
import java.util.List;

/**
 * A manifest that a run must match in all but its target.
 *
 * @param shown the manifest in the form that withholds a holdout's graders
 * @param name what a refusal calls it
 */
public record ApprovedManifest(Value shown, String name) {
    private static final int MAX_SIZE = 64 << 20;
    private static final int MAX_PLACES = 10;
    private static final List<String> PARTS = List.of("eval", "dataset", "evaluator", "gate");

    public static ApprovedManifest read(Path file) {
        String cure = "; write one with 'trialgate show RUN --manifest > " + file + "'";
        try {
            Value json = Json.parse(TextFiles.read(file, MAX_SIZE));
            if (PARTS.stream().anyMatch(part -> json.get(part).isAbsent())) {
                throw new InvalidInputException(file + " is not a manifest" + cure);
            }
            return new ApprovedManifest(json, file.toString());
        } catch (Json.MalformedException e) {
            throw new InvalidInputException(
                    new Location(file.toString(), e.line()), "this is not JSON: " + e.getMessage() + cure);
        }
    }

    /** Refuses a manifest that tests anything else, and names the places but not their values. */
    public void requireMatch(Manifest manifest) {
        List<String> places = Difference.between(pinned(shown), pinned(manifest.toShownValue())).stream()
                .map(Difference::place)
                .toList();
        if (!places.isEmpty()) {
            throw new InvalidInputException("only the target may differ from " + name + ", and this eval differs in "
                    + places.stream().limit(MAX_PLACES).collect(joining(", "))
                    + (places.size() > MAX_PLACES ? " and more" : "")
                    + "; undo that, or have a new manifest approved");
        }
    }

    /** Of the harness, only the suites' trial counts and limits are a part of the test. The rest goes with the target, or with Trialgate's version. */
    private static Value pinned(Value manifest) {
        Value.Builder pinned = Value.object();
        PARTS.forEach(part -> pinned.put(part, manifest.get(part)));
        return pinned.put(
                        "harness",
                        Value.object()
                                .put("suites", manifest.get("harness").get("suites"))
                                .build())
                .build();
    }
}
