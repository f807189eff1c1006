package io.trialgate.runtime.internal.load;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.gate.ExposureBudget;
import io.trialgate.domain.gate.JudgeRule;
import io.trialgate.domain.gate.MetricRule;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Options;
import java.math.BigDecimal;
import java.util.List;

/** A gate rule, and where it was written. */
public record LoadedRule(Rule rule, Location location) {
    private static final List<String> BOUNDS = List.of("min", "max", "max_drop", "max_rise");

    public static LoadedRule read(Options options) {
        try {
            return new LoadedRule(rule(options), options.location());
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(options.location(), String.valueOf(e.getMessage()));
        }
    }

    /** Whether it reads this grader's score also where a trial has failed anyway. */
    public boolean needsScore(String suite, String grader) {
        Value written = rule.toValue();
        String named = written.get("grader").text();
        return rule instanceof MetricRule
                && (written.get("suite").isMissing()
                        || written.get("suite").text().equals(suite))
                && (named.isEmpty()
                        ? written.get("metric").text().equals("score")
                        : named.equals(grader) || named.startsWith(grader + "."));
    }

    private static Rule rule(Options options) {
        if (options.has("require")) {
            var rule = Rule.require(options.texts("require").toArray(String[]::new));
            return options.optionalText("suite").<Rule>map(rule::suite).orElse(rule);
        }
        if (options.has("suites") && !options.has("metric")) {
            return Rule.suites(
                    options.texts("suites").stream().map(LoadedRule::kind).toArray(SuiteKind[]::new));
        }
        if (!options.has("metric")) {
            options.required("metric", options::optionalText);
        }
        if (JudgeRule.isJudgeMetric(options.spec("metric").text())) {
            return onJudge(options);
        }
        if (options.spec("metric").text().equals(ExposureBudget.METRIC)) {
            return budget(options);
        }
        MetricRule rule = bounded(options);
        rule = options.amount("confidence")
                .map(BigDecimal::doubleValue)
                .map(rule::confidence)
                .orElse(rule);
        rule = options.optionalText("suite").map(rule::suite).orElse(rule);
        rule = options.optionalText("tag").map(rule::tag).orElse(rule);
        return options.optionalText("grader").map(rule::grader).orElse(rule);
    }

    private static ExposureBudget budget(Options options) {
        if (!BOUNDS.stream().filter(options::has).toList().equals(List.of("max"))) {
            throw options.refuseLacking(
                    List.of("max"), "a rule on exposures needs 'max', and takes no other threshold");
        }
        return new ExposureBudget(
                options.required("max", key -> options.integer(key, 1, Integer.MAX_VALUE)),
                options.optionalText("suite").orElse(null));
    }

    private static JudgeRule onJudge(Options options) {
        Figure figure = options.required("metric", key -> options.parsed(key, JudgeRule::figureOf));
        if (!BOUNDS.stream().filter(options::has).toList().equals(List.of("min"))) {
            throw options.refuseLacking(List.of("min"), "a rule on a judge needs 'min', and takes no other threshold");
        }
        return new JudgeRule(
                figure,
                options.required("min", options::amount),
                options.amount("confidence").map(BigDecimal::doubleValue).orElse(null),
                options.optionalText("suite").orElse(null),
                options.optionalText("grader").orElse(null));
    }

    private static MetricRule bounded(Options options) {
        var metric = options.required("metric", key -> options.parsed(key, Rule::metric));
        List<String> given = BOUNDS.stream().filter(options::has).toList();
        if (given.size() != 1) {
            throw options.refuseLacking(
                    given.isEmpty() ? BOUNDS : List.of(), "a rule needs exactly one of " + String.join(", ", BOUNDS));
        }
        BigDecimal threshold = options.required(given.get(0), options::amount);
        return switch (given.get(0)) {
            case "min" -> metric.atLeast(threshold);
            case "max" -> metric.atMost(threshold);
            case "max_drop" -> metric.maxDrop(threshold);
            default -> metric.maxRise(threshold);
        };
    }

    private static SuiteKind kind(String word) {
        return Words.requireConstant(SuiteKind.class, "kind of suite", word);
    }
}
