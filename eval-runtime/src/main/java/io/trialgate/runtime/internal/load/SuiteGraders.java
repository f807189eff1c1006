package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Problems;
import io.trialgate.support.grading.ConfiguredGrader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A suite's graders, and those that its cases add. Thread-safe. */
public final class SuiteGraders {
    private static final int MAX_REMEMBERED = 2048;

    private final List<ConfiguredGrader> shared;
    private final CaseGraders usual;
    private final Loading loading;
    private final boolean refused;
    private final Objection objection;
    private final Predicate<String> neededByRule;

    /** Cases often repeat their graders, and a pattern or schema should be compiled once. Keyed by the specs' JSON. */
    private final Map<String, CaseGraders> knownGraders = new ConcurrentHashMap<>();

    /** Says why a grader could not work where it stands. */
    @FunctionalInterface
    interface Objection {
        /** The rest of a sentence that starts with the grader's name; empty if there is nothing against it. */
        Optional<String> to(ConfiguredGrader grader);
    }

    private SuiteGraders(
            List<ConfiguredGrader> shared,
            Loading loading,
            boolean refused,
            Objection objection,
            Predicate<String> neededByRule) {
        this.objection = objection;
        this.neededByRule = neededByRule;
        this.shared = shared;
        this.usual = new CaseGraders(shared, List.of(), Map.of(), neededByRule);
        this.loading = loading;
        this.refused = refused;
    }

    static SuiteGraders read(
            List<Spec> specs,
            Loading loading,
            boolean casesAreTrusted,
            Objection objection,
            Predicate<String> neededByRule) {
        List<ConfiguredGrader> shared = build(specs, List.of(), objection, loading);
        return new SuiteGraders(
                shared,
                loading.forCases(casesAreTrusted, loading.problems()),
                shared.size() < specs.size(),
                objection,
                neededByRule);
    }

    /** Those of the suite's own graders that are wanted. */
    public SuiteGraders select(Predicate<ConfiguredGrader> wanted) {
        return new SuiteGraders(shared.stream().filter(wanted).toList(), loading, refused, objection, neededByRule);
    }

    /** The graders of one case; empty if any of them was refused, which the problems then say. */
    public Optional<CaseGraders> of(Case testCase, Problems problems) {
        List<Spec> specs = testCase.allGraders();
        if (specs.isEmpty()) {
            return refused ? Optional.empty() : Optional.of(usual);
        }
        JsonWriter json = JsonWriter.asGiven();
        specs.forEach(spec -> json.value(spec.value()));
        Map<String, Integer> turns = new LinkedHashMap<>();
        testCase.script().graders().forEach(each -> turns.put(each.name(), each.turn()));
        String key = json.toString() + turns;
        CaseGraders caseGraders = knownGraders.get(key);
        if (caseGraders == null) {
            List<ConfiguredGrader> own = build(specs, shared, objection, loading.forCases(loading.trusted(), problems));
            if (own.stream().anyMatch(SuiteGraders::hidesItsRubric)) {
                problems.add(
                        specs.get(0).location(),
                        "reviewers cannot be shown the 'rubric_file' of a case's own grader; write 'rubric' here, or give the grader to the suite");
            }
            if (own.stream().anyMatch(grader -> grader.readsBaseline() && turns.containsKey(grader.name()))) {
                problems.add(
                        specs.get(0).location(),
                        "a turn's grader cannot compare with the baseline, of which only the last reply is read; give the grader to the case or the suite");
            }
            if (own.stream().anyMatch(grader -> grader.readsEffort() && turns.containsKey(grader.name()))) {
                problems.add(
                        specs.get(0).location(),
                        "time and cost are measured for a whole trial, not for a turn; give the grader to the case or the suite");
            }
            if (own.stream().anyMatch(ConfiguredGrader::isKeptAlive)) {
                problems.add(
                        specs.get(0).location(),
                        "a case's own grader cannot be kept alive, since each case would keep its own processes; give the grader to the suite");
            }
            if (own.size() < specs.size() || problems.any() || refused) {
                return Optional.empty();
            }
            if (knownGraders.size() >= MAX_REMEMBERED) {
                knownGraders.clear();
            }
            caseGraders = new CaseGraders(shared, own, turns, neededByRule);
            knownGraders.put(key, caseGraders);
        }
        return Optional.of(caseGraders);
    }

    /** The suite's own graders, as the manifest holds them. */
    Value description() {
        return Value.list(shared.stream().map(ConfiguredGrader::description).toList());
    }

    /** The suite's own graders, without those of any case. */
    public CaseGraders shared() {
        return usual;
    }

    boolean areDeterministic() {
        return shared.stream().allMatch(ConfiguredGrader::isDeterministic);
    }

    /** A case is stored as it was written, so with the name of a file and not its text. */
    private static boolean hidesItsRubric(ConfiguredGrader own) {
        return own.needsReview() && !own.description().get("rubric_file").isAbsent();
    }

    static List<ConfiguredGrader> build(
            List<Spec> specs, List<ConfiguredGrader> earlier, Objection objection, Loading loading) {
        Set<String> names = new HashSet<>();
        earlier.stream().filter(ConfiguredGrader::hasOwnName).forEach(grader -> names.add(grader.name()));
        List<ConfiguredGrader> graders = new ArrayList<>();
        for (Spec written : specs) {
            Spec spec = written.asBlock();
            loading.read(spec, ConfiguredGrader::read).ifPresent(grader -> {
                if (grader.hasOwnName() && !names.add(grader.name())) {
                    loading.problems().add(spec.location(), "two graders are named '" + grader.name() + "'");
                }
                objection
                        .to(grader)
                        .ifPresent(why -> loading.problems().add(spec.location(), "'" + grader.name() + "' " + why));
                graders.add(grader);
            });
        }
        return List.copyOf(graders);
    }
}
