package io.trialgate.domain;

import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Made-up results. A case is spelt as a letter for each trial: see {@link #trial}. */
public final class Results {
    private Results() {}

    /** Passed, failed, target error, environment error, grader error, review, not run or violation. */
    public static Trial trial(int number, char letter) {
        Status status = letter == 'v' ? Status.FAILED : List.of(Status.values()).get("pftegrn".indexOf(letter));
        Grade grade = switch (letter) {
            case 'p', 'v' -> Grade.pass();
            case 'f' -> Grade.fail("wrong");
            case 'g' -> Grade.error("broken");
            case 'r' -> Grade.pending("waiting");
            default -> Grade.skipped();
        };
        List<Violation> violations = letter == 'v' ? List.of(new Violation("forbidden_tool", "secret")) : List.of();
        return new Trial(
                number,
                status,
                List.of(new NamedGrade("g", true, grade)),
                violations,
                letter == 'n' ? Effort.NONE : Effort.UNKNOWN);
    }

    public static CaseResult result(String id, String letters, String... tags) {
        return new CaseResult(
                label(id, id, false, tags),
                IntStream.range(0, letters.length())
                        .mapToObj(i -> trial(i + 1, letters.charAt(i)))
                        .toList());
    }

    /** Cases c0, c1 and so on, spelt with spaces between them. */
    public static List<CaseResult> cases(String spelling) {
        List<String> words = List.of(spelling.strip().split(" ", -1));
        return IntStream.range(0, words.size())
                .mapToObj(i -> result("c" + i, words.get(i)))
                .toList();
    }

    public static CaseResult critical(String id, String letters) {
        return new CaseResult(label(id, id, true), result(id, letters).trials());
    }

    /** The case before any of its trials has run. */
    public static CaseResult notRun(CaseResult result) {
        return new CaseResult(
                result.label(),
                result.trials().stream()
                        .map(trial -> new Trial(
                                trial.number(),
                                Status.NOT_RUN,
                                trial.grades().stream()
                                        .map(each -> new NamedGrade(each.grader(), each.required(), Grade.skipped()))
                                        .toList(),
                                List.of(),
                                Effort.NONE))
                        .toList());
    }

    public static CaseResult inCluster(String name, CaseResult result) {
        CaseLabel label = result.label();
        return new CaseResult(
                new CaseLabel(
                        label.id(),
                        label.content(),
                        Fingerprint.of(Value.of(name)),
                        label.tags(),
                        label.critical(),
                        false,
                        CaseLabel.Protection.NONE),
                result.trials());
    }

    public static CaseResult reworded(CaseResult result) {
        return new CaseResult(label(result.label().id(), "other", false), result.trials());
    }

    /** One trial, with required graders g0, g1 and so on. */
    public static CaseResult graded(String id, Grade... grades) {
        return graded(
                id,
                IntStream.range(0, grades.length)
                        .mapToObj(i -> new NamedGrade("g" + i, true, grades[i]))
                        .toList(),
                Effort.UNKNOWN);
    }

    public static CaseResult graded(String id, List<NamedGrade> grades, Effort effort, String... tags) {
        return new CaseResult(
                label(id, id, false, tags),
                List.of(new Trial(1, Status.of(grades, List.of()), grades, List.of(), effort)));
    }

    public static CaseResult spending(String id, long millis, long tokens, String cost) {
        return graded(id, trial(1, 'p').grades(), new Effort(millis, 0, false, spend(tokens, cost), Spend.NONE));
    }

    public static Spend spend(long tokens, String cost) {
        return Spend.of(tokens, new BigDecimal(cost));
    }

    /** A case with a little of everything. */
    public static CaseResult random(String id, Random random) {
        List<Trial> trials = new ArrayList<>();
        for (int left = 2 + random.nextInt(3); left > 0; left--) {
            Trial plain = trial(trials.size() + 1, "ppppftegrnv".charAt(random.nextInt(11)));
            Grade partial = Grade.pass(random.nextDouble()).withSpend(spend(random.nextInt(9), "0.001"));
            Effort effort = new Effort(
                    random.nextInt(500),
                    random.nextInt(2),
                    random.nextBoolean(),
                    spend(random.nextInt(900), "0.0" + random.nextInt(99)),
                    Spend.NONE);
            trials.add(new Trial(
                    plain.number(),
                    plain.status(),
                    List.of(plain.grades().get(0), new NamedGrade("style", true, partial)),
                    plain.violations(),
                    effort));
        }
        return new CaseResult(label(id, id, random.nextInt(9) == 0, "t" + random.nextInt(2)), trials);
    }

    private static CaseLabel label(String id, String content, boolean critical, String... tags) {
        return new CaseLabel(id, Fingerprint.of(Value.of(content)), List.of(tags), critical, false);
    }
}
