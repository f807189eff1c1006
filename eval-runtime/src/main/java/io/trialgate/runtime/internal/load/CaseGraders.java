package io.trialgate.runtime.internal.load;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Case;
import io.trialgate.domain.CasePart;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Turn;
import io.trialgate.domain.gate.JudgePlan;
import io.trialgate.domain.privacy.SecretMask;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.FinalState;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All the graders of one case, in the order that they run, each with a name of its own. Immutable. */
public final class CaseGraders {
    private final List<Entry> entries;
    private final List<NamedGrade> skipped;
    private final List<JudgePlan> judges;
    private final List<Entry> secretFinders = new ArrayList<>(0);
    private final Value own;
    private final boolean readsMetadata;
    private final boolean readsReference;
    private final boolean readsBaseline;
    private final boolean anyRequired;

    /**
     * A grader under the name that its grades have.
     *
     * @param skippable true for a judge whose verdict no rule needs once the trial has failed
     * @param turn the place from 0 of the turn whose reply it grades; empty if it grades the last reply
     */
    public record Entry(String name, ConfiguredGrader grader, boolean skippable, OptionalInt turn) {
        /** What it grades of a trial; empty if its turn was not answered. */
        public Optional<GradingInput> inputOf(GradingInput trial, IntFunction<FinalState> stateAfterTurn) {
            return turn.isEmpty()
                    ? Optional.of(trial)
                    : trial.atTurn(turn.getAsInt(), stateAfterTurn.apply(turn.getAsInt()));
        }

        /** Adds its grade, and then one for each dimension. A dimension only reports, as the whole decides. */
        public void addTo(List<NamedGrade> grades, Grade whole) {
            grades.add(new NamedGrade(name, grader.isRequired(), whole));
            for (String dimension : grader.dimensions()) {
                Grade lacking = whole.isResolved()
                        ? Grade.error("the grader gave no grade for it")
                        : new Grade(whole.verdict(), 0, "", Spend.NONE);
                grades.add(new NamedGrade(
                        name + "." + dimension, false, whole.dimensions().getOrDefault(dimension, lacking)));
            }
        }
    }

    /** {@code turns} gives the turn of each of the {@code own} graders that has one, by its name. */
    CaseGraders(
            List<ConfiguredGrader> shared,
            List<ConfiguredGrader> own,
            Map<String, Integer> turns,
            Predicate<String> neededByRule) {
        this(
                entries(Stream.concat(shared.stream(), own.stream()).toList(), turns, neededByRule),
                own.isEmpty()
                        ? Value.MISSING
                        : Value.list(
                                own.stream().map(ConfiguredGrader::description).toList()));
    }

    private CaseGraders(List<Entry> entries, Value own) {
        List<NamedGrade> none = new ArrayList<>();
        for (Entry entry : entries) {
            entry.addTo(none, Grade.skipped());
            if (entry.grader.findsSecrets()) {
                secretFinders.add(entry);
            }
        }
        this.entries = entries;
        this.own = own;
        this.skipped = List.copyOf(none);
        this.judges = entries.stream()
                .flatMap(entry -> entry
                        .grader
                        .judgeDigest()
                        .map(digest -> new JudgePlan(entry.name, digest, entry.grader.isRequired()))
                        .stream())
                .toList();
        this.readsReference = entries.stream().anyMatch(entry -> entry.grader.readsReference());
        this.readsBaseline = entries.stream().anyMatch(entry -> entry.grader.readsBaseline());
        this.readsMetadata = entries.stream().anyMatch(entry -> entry.grader.reads(CasePart.METADATA));
        this.anyRequired = entries.stream().anyMatch(entry -> entry.grader.isRequired());
    }

    /** Graders that call nothing come first and judges last, so that a failure can save their cost. */
    private static List<Entry> entries(
            List<ConfiguredGrader> graders, Map<String, Integer> turns, Predicate<String> neededByRule) {
        Set<String> taken = new HashSet<>();
        graders.stream().filter(ConfiguredGrader::hasOwnName).forEach(grader -> taken.add(grader.name()));
        return graders.stream()
                .sorted(Comparator.comparing((ConfiguredGrader grader) -> !grader.isDeterministic())
                        .thenComparing(ConfiguredGrader::isJudge))
                .map(grader -> {
                    String name = grader.hasOwnName() ? grader.name() : claimName(grader.name(), taken);
                    Integer turn = turns.get(name);
                    return new Entry(
                            name,
                            grader,
                            grader.isJudge() && !neededByRule.test(name),
                            turn == null ? OptionalInt.empty() : OptionalInt.of(turn));
                })
                .toList();
    }

    /** A second unnamed {@code contains} is {@code contains-2}. */
    public static String claimName(String type, Set<String> taken) {
        String name = type;
        for (int number = 2; !taken.add(name); number++) {
            name = type + "-" + number;
        }
        return name;
    }

    /** Graders as a manifest describes them, by the names that their grades have. */
    public static Map<String, Value> byName(List<Value> descriptions) {
        Set<String> taken = new HashSet<>();
        descriptions.forEach(each -> taken.add(each.get("name").text()));
        Map<String, Value> named = new LinkedHashMap<>();
        for (Value each : descriptions) {
            named.put(
                    each.get("name").isAbsent()
                            ? claimName((each.isText() ? each : each.get("type")).text(), taken)
                            : each.get("name").text(),
                    each);
        }
        return named;
    }

    public List<Entry> entries() {
        return entries;
    }

    /** Those of these graders that are wanted. */
    public CaseGraders select(Predicate<Entry> wanted) {
        return new CaseGraders(entries.stream().filter(wanted).toList(), own);
    }

    /** Those of these graders that are wanted, with no judge skippable. */
    public CaseGraders selectUnskippable(Predicate<Entry> wanted) {
        return new CaseGraders(
                entries.stream()
                        .filter(wanted)
                        .map(entry -> new Entry(entry.name, entry.grader, false, entry.turn))
                        .toList(),
                own);
    }

    /** The grades of a trial that none of them has seen. */
    public List<NamedGrade> skipped() {
        return skipped;
    }

    /** The row of a trial that has not begun. */
    public Trial notRun(int number) {
        return Trial.ungraded(number, Status.NOT_RUN, skipped, List.of(), Effort.NONE);
    }

    /** The graders that ask a model. */
    public List<JudgePlan> judges() {
        return judges;
    }

    /** The graders that look for secrets. */
    public List<Entry> secretFinders() {
        return secretFinders;
    }

    /** True if any of those finds a secret in this value. */
    public boolean findSecretIn(Value value) {
        return !secretFinders.isEmpty()
                && SecretMask.textsOf(value)
                        .anyMatch(text -> secretFinders.stream()
                                .anyMatch(each -> !each.grader.secretsIn(text).isEmpty()));
    }

    /** Throws an {@link IllegalArgumentException} if any could not grade a case that has attachments. */
    public void requireAttachmentsAccepted() {
        for (Entry entry : entries) {
            checkArgument(
                    entry.grader.acceptsAttachments(),
                    "it has attachments, which cannot be sent to the judge of '%s'; choose another judge, or give that grader 'attachments: false'",
                    entry.name);
        }
    }

    /** Throws an {@link IllegalArgumentException} if any could not grade the reply to its turn of this case. */
    public void check(Case testCase) {
        List<Turn> turns = testCase.script().turns();
        for (Entry entry : entries) {
            try {
                entry.grader.check(
                        turns.isEmpty()
                                ? testCase.task()
                                : testCase.atTurn(entry.turn.orElse(turns.size() - 1))
                                        .task());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "in its grader '" + entry.name + "', " + e.getMessage(), e.getCause());
            }
        }
    }

    public boolean anyRequired() {
        return anyRequired;
    }

    /** The case's own graders as the manifest holds them; missing if it has none. */
    public Value ownDescription() {
        return own;
    }

    /** True if any grader reads the metadata, which is then a part of the answer key. */
    public boolean readsMetadata() {
        return readsMetadata;
    }

    /** True if any grader reads the state after the reference, which is then a part of the answer key. */
    public boolean readsReference() {
        return readsReference;
    }

    /** True if any grader reads the baseline's output. */
    public boolean readsBaseline() {
        return readsBaseline;
    }
}
