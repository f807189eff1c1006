package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Loading;
import io.trialgate.ports.NamedGrader;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A suite's graders, and those that its cases add. Thread-safe. */
public final class SuiteGraders {
    private static final int MOST_REMEMBERED = 2048;

    private final List<NamedGrader> shared;
    private final Panel usual;
    private final Loading loading;
    private final boolean refused;
    private final boolean keepsText;
    private final Predicate<String> neededByRule;

    /** Cases often repeat their graders, and a pattern or schema should be compiled once. Keyed by the specs' JSON. */
    private final Map<String, Panel> panels = new ConcurrentHashMap<>();

    private SuiteGraders(
            List<NamedGrader> shared,
            Loading loading,
            boolean refused,
            boolean keepsText,
            Predicate<String> neededByRule) {
        this.keepsText = keepsText;
        this.neededByRule = neededByRule;
        this.shared = shared;
        this.usual = new Panel(shared, List.of(), neededByRule);
        this.loading = loading;
        this.refused = refused;
    }

    static SuiteGraders read(
            List<Spec> specs,
            Loading loading,
            boolean casesAreTrusted,
            boolean keepsText,
            Predicate<String> neededByRule) {
        List<NamedGrader> shared = build(specs, List.of(), keepsText, loading);
        return new SuiteGraders(
                shared,
                loading.forCases(casesAreTrusted, loading.problems()),
                shared.size() < specs.size(),
                keepsText,
                neededByRule);
    }

    /** The graders of one case; empty if any of them was refused, which the problems then say. */
    public Optional<Panel> of(Case testCase, Problems problems) {
        List<Spec> specs = testCase.graders();
        if (specs.isEmpty()) {
            return refused ? Optional.empty() : Optional.of(usual);
        }
        JsonWriter json = JsonWriter.asGiven();
        specs.forEach(spec -> json.value(spec.value()));
        String key = json.toString();
        Panel panel = panels.get(key);
        if (panel == null) {
            List<NamedGrader> own = build(specs, shared, keepsText, loading.forCases(loading.trusted(), problems));
            if (own.stream().anyMatch(SuiteGraders::hidesItsRubric)) {
                problems.add(
                        specs.get(0).location(),
                        "reviewers cannot be shown the 'rubric_file' of a case's own grader; write 'rubric' here, or give the grader to the suite");
            }
            if (own.size() < specs.size() || problems.any() || refused) {
                return Optional.empty();
            }
            if (panels.size() >= MOST_REMEMBERED) {
                panels.clear();
            }
            panel = new Panel(shared, own, neededByRule);
            panels.put(key, panel);
        }
        return Optional.of(panel);
    }

    /** The suite's own graders, as the manifest holds them. */
    Value description() {
        return Value.list(shared.stream().map(NamedGrader::description).toList());
    }

    /** The suite's own graders, without those of any case. */
    public Panel shared() {
        return usual;
    }

    boolean areDeterministic() {
        return shared.stream().allMatch(NamedGrader::isDeterministic);
    }

    /** A case is stored as it was written, so with the name of a file and not its text. */
    private static boolean hidesItsRubric(NamedGrader own) {
        return own.needsReview() && !own.description().get("rubric_file").isAbsent();
    }

    private static List<NamedGrader> build(
            List<Spec> specs, List<NamedGrader> earlier, boolean keepsText, Loading loading) {
        Set<String> names = new HashSet<>();
        earlier.stream().filter(NamedGrader::hasOwnName).forEach(grader -> names.add(grader.name()));
        List<NamedGrader> graders = new ArrayList<>();
        for (Spec written : specs) {
            // A bare word stands for a grader of that type with no options.
            Spec spec = written.value().isText() ? Spec.object(Map.of("type", written), written.location()) : written;
            loading.read(spec, NamedGrader::read).ifPresent(grader -> {
                if (grader.hasOwnName() && !names.add(grader.name())) {
                    loading.problems().add(spec.location(), "two graders are named '" + grader.name() + "'");
                }
                if (grader.needsReview() && !keepsText) {
                    loading.problems()
                            .add(
                                    spec.location(),
                                    "'" + grader.name()
                                            + "' needs a person to read the trial, and 'keep: grades' stores no text; remove one of the two");
                }
                graders.add(grader);
            });
        }
        return List.copyOf(graders);
    }
}
