package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problem;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Converts a test's assertions into graders. One that cannot be converted becomes a {@code todo} grader. */
final class Assertions {
    private static final Set<String> KEYS = Set.of(
            "type", "value", "threshold", "weight", "metric", "provider", "rubricPrompt", "description", "reason");
    private static final Set<String> SET_KEYS =
            Set.of("type", "assert", "threshold", "weight", "metric", "description");
    private static final Pattern SCRIPT = Pattern.compile("javascript|python|ruby");

    /** These score 0 or 1, and nothing between. */
    private static final Pattern ALL_OR_NOTHING =
            Pattern.compile("(not-)?(i?contains.*|equals|regex|starts-with|is-.*|word-count|levenshtein|latency|cost)");

    private final ConfigFiles files;
    private final Findings findings;
    private final ConfigSecrets secrets;
    private final JudgeAssertions judged;
    private final List<Providers.Provider> tested;

    Assertions(
            ConfigFiles files,
            Findings findings,
            ConfigSecrets secrets,
            JudgeAssertions judged,
            List<Providers.Provider> tested) {
        this.files = files;
        this.findings = findings;
        this.secrets = secrets;
        this.judged = judged;
        this.tested = tested;
    }

    /** A required grader that can never pass. */
    static Value standIn(Problem leftBehind) {
        Location place = leftBehind.location();
        String file = place.source().replaceFirst(".*[/\\\\]", "");
        return Assertion.grader("todo")
                .put("note", new Location(file, place.line()) + ": " + leftBehind.message())
                .build();
    }

    /** The graders for a test, or for an {@code assert-set} within it. */
    List<Value> graders(Spec group, Value input, Spec options) {
        List<Value> graders = new ArrayList<>();
        for (Spec written : group.get("assert").oneOrMany()) {
            try {
                graders.addAll(named(new Assertion(written, input, options), convert(written, input, options)));
            } catch (Unsupported e) {
                graders.add(standIn(findings.leave(e.problem())));
            }
        }
        try {
            requireAllMustPass(group);
        } catch (Unsupported e) {
            graders.replaceAll(Assertions::optional);
            graders.add(standIn(findings.leave(e.problem())));
        }
        return graders;
    }

    private List<Value> convert(Spec written, Value input, Spec options) {
        Assertion assertion = new Assertion(written, input, options);
        boolean isSet = written.get("type").text().equals("assert-set");
        if (!written.get("type").value().isText()) {
            throw new Unsupported(written, "the assertion has no type, or its $ref points nowhere");
        } else if (secrets.areIn(written.get("value").value())) {
            throw assertion.unsupported("holds a credential");
        } else if (SCRIPT.matcher(assertion.type()).matches()) {
            String script = Words.shorten(written.get("value").text().strip().replaceAll("\\s+", " "), 80);
            throw assertion.unsupported("is a script: " + script);
        }
        for (String key : written.value().fields().keySet()) {
            if (!(isSet ? SET_KEYS : KEYS).contains(key)) {
                throw new Unsupported(
                        written.get(key),
                        "the assertion " + assertion.type() + " has '" + key + "', which has no equivalent");
            }
        }
        if (isSet) {
            return graders(written, input, options);
        }
        Assertion loaded = ConfigFiles.isReference(assertion.value())
                        || assertion.value().value().isList()
                ? new Assertion(written.with("value", files.inline(assertion.value())), input, options)
                : assertion;
        if (ToolAssertions.apply(loaded, tested)) {
            return List.of(ToolAssertions.grader(loaded, tested));
        }
        List<Value> exact = ExactAssertions.graders(loaded);
        List<Value> graders = exact.isEmpty() ? judged.graders(loaded) : exact;
        if (graders.isEmpty()) {
            throw assertion.unsupported("has no equivalent");
        } else if (assertion.type().equals("cost")
                && tested.stream().anyMatch(each -> each.block().get("price").isMissing())) {
            findings.note(
                    written,
                    "a cost limit cannot pass until each target has its price; add 'price: {input: …, output: …}', for a million tokens");
        } else if (assertion.type().equals("contains-json")) {
            findings.note(
                    written,
                    "contains-json wants valid JSON from the first { to the last }, which is stricter than promptfoo");
        }
        return graders;
    }

    private static List<Value> named(Assertion assertion, List<Value> graders) {
        Spec metric = assertion.written().get("metric");
        String name = Names.of(
                metric.value().isAbsent() ? "" : Nunjucks.render(Nunjucks.toMustache(metric), assertion.input()), "");
        // In promptfoo, a set that fails fails its test whatever its weight.
        boolean counts =
                weight(assertion.written()).signum() != 0 || assertion.type().equals("assert-set");
        return graders.stream()
                .map(grader -> name.isEmpty()
                        ? grader
                        : grader.toBuilder().put("name", name).build())
                .map(grader -> counts ? grader : optional(grader))
                .toList();
    }

    /** The grader, only reported. A stand-in stays required. */
    static Value optional(Value grader) {
        return grader.get("type").text().equals("todo")
                ? grader
                : grader.toBuilder().put("required", false).build();
    }

    private static BigDecimal weight(Spec written) {
        return written.get("weight").value().isAbsent() ? BigDecimal.ONE : Unsupported.unlessNumber(written, "weight");
    }

    /** A threshold on the weighted mean is carried over only where it is met just when every assertion passes. */
    private static void requireAllMustPass(Spec group) {
        List<Spec> assertions = group.get("assert").oneOrMany();
        if (group.get("threshold").value().isAbsent() || assertions.isEmpty()) {
            return;
        }
        BigDecimal threshold = Unsupported.unlessNumber(group, "threshold");
        List<BigDecimal> weights = assertions.stream()
                .map(Assertions::weight)
                .filter(weight -> weight.signum() != 0)
                .toList();
        BigDecimal total = weights.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        boolean same = assertions.stream()
                        .allMatch(each ->
                                ALL_OR_NOTHING.matcher(each.get("type").text()).matches())
                && threshold.compareTo(BigDecimal.ONE) <= 0
                && !weights.isEmpty()
                && weights.stream().allMatch(weight -> total.subtract(weight).compareTo(threshold.multiply(total)) < 0);
        if (!same && threshold.signum() != 0) {
            throw new Unsupported(
                    group.get("threshold"), "a threshold on the weighted mean of several scores has no equivalent");
        }
    }
}
