package io.trialgate.cli;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A promotion's record in words. */
final class PromotionText {
    private static final int MAX_IDS = 10;

    private PromotionText() {}

    static void print(Terminal terminal, Promotion promotion) {
        Value record = promotion.toValue();
        terminal.line(promotion.eval() + "   run " + promotion.run() + "   decision "
                + record.get("decision").text());
        terminal.line("");
        field(terminal, "approved", "by " + promotion.approver() + " at " + Times.format(promotion.at()));
        field(
                terminal,
                "measured",
                Stream.of("dataset", "target", "evaluator", "gate")
                        .map(part -> part + " " + promotion.digest(part).substring(0, 8))
                        .collect(joining("   ")));
        field(terminal, "rules", texts(record.get("rules")));
        field(terminal, "accepted", accepted(record));
        field(
                terminal,
                "regressed",
                record.get("regressed").fields().entrySet().stream()
                        .map(suite ->
                                suite.getKey() + ": " + cases(suite.getValue(), "case") + ", against the promoted run "
                                        + record.get("production").text())
                        .toList());
        promotion.facts().lines().forEach((label, lines) -> field(terminal, label, lines));
        field(terminal, "notes", texts(record.get("notes")));
        promotion
                .override()
                .ifPresent(override ->
                        field(terminal, "override", override.reason() + ", until " + Times.format(override.expires())));
        field(terminal, "set aside", texts(record.at("/override/set_aside")));
        long others = record.get("other_runs").number().longValue();
        field(
                terminal,
                "history",
                others == 0 ? "no other run of this target" : Words.count(others, "other run") + " of this target");
        record.get("failed_runs").items().stream().limit(MAX_IDS).forEach(run -> field(terminal, "", failure(run)));
        promotion
                .revocation()
                .ifPresent(by -> field(
                        terminal,
                        "revoked",
                        "by " + by.by() + " at " + Times.format(by.at())
                                + (by.reason().isEmpty() ? "" : ": " + by.reason())));
        field(terminal, "head", promotion.head());
    }

    static void field(Terminal terminal, String label, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            field(terminal, i == 0 ? label : "", lines.get(i));
        }
    }

    private static void field(Terminal terminal, String label, String text) {
        terminal.line(label + " ".repeat(11 - label.length()) + text);
    }

    private static String failure(Value run) {
        Value dismissed = run.get("dismissed");
        List<String> parts = texts(run.get("differs_in"));
        return "run " + run.get("run").text() + " failed, with "
                + (parts.isEmpty() ? "the same manifest" : "another " + String.join(" and ", parts))
                + (dismissed.isMissing()
                        ? ""
                        : "; dismissed by " + dismissed.get("by").text() + ": "
                                + dismissed.get("reason").text());
    }

    private static List<String> accepted(Value record) {
        List<String> lines = new ArrayList<>();
        texts(record.get("accepted_critical")).forEach(name -> lines.add("the critical failure of " + name));
        texts(record.get("dropped_critical"))
                .forEach(name -> lines.add("that the critical case " + name + " was dropped"));
        record.get("accepted")
                .fields()
                .forEach((suite, kinds) -> kinds.fields()
                        .forEach((kind, cases) -> lines.add(suite + ": " + cases(cases, kind + " case"))));
        return lines;
    }

    private static String cases(Value cases, String noun) {
        long count = cases.get("count").number().longValue();
        return Words.count(count, noun) + ": "
                + texts(cases.get("ids")).stream().limit(MAX_IDS).collect(joining(", "))
                + (count > MAX_IDS ? ", …" : "");
    }

    private static List<String> texts(Value list) {
        return list.items().stream().map(Value::text).toList();
    }

    /** What is still to do for a variant, whose target the eval file describes only in its matrix. */
    static Optional<String> settingsToWrite(Run run) {
        return run.details()
                .settingsText()
                .filter(unused -> run.details().variant())
                .map(settings -> "write its settings into the eval file, or verify will not find it: " + settings);
    }
}
