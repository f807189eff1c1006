package io.trialgate.grader.judge;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Briefing;
import io.trialgate.ports.Briefing.Shown;

/** Words each judged grader's question for a person who reviews its grades. */
final class ReviewerInstructions {
    private ReviewerInstructions() {}

    static Briefing rubric(Value options) {
        StringBuilder rubric = new StringBuilder(Briefing.rubricOf(options));
        if (options.get("dimensions").isList()) {
            Value scale = options.get("scale");
            rubric.append("\n\nPass it if each of these reaches its minimum, on a scale from ")
                    .append(
                            scale.isAbsent()
                                    ? Scale.DEFAULT.worst() + " to " + Scale.DEFAULT.best()
                                    : scale.get(0) + " to " + scale.get(1))
                    .append('.');
            for (Value each : options.get("dimensions").items()) {
                rubric.append("\n\n" + each.get("name").text() + ", at least "
                        + each.get("min").text() + ": " + Briefing.rubricOf(each));
            }
        }
        return new Briefing(rubric.toString().strip(), Shown.CONTEXT_AND_KEY);
    }

    static Briefing grounded(Value options) {
        Value min = options.get("min");
        String task = "Pass it if the sources support "
                + (min.isAbsent()
                        ? "every factual claim of the output"
                        : "a share of at least " + min.text() + " of the output's factual claims")
                + ". What you know yourself is no source.";
        boolean namesKey =
                !options.get("expected").isAbsent() || !options.get("value").isAbsent();
        return new Briefing(
                (task + "\n\n" + Briefing.rubricOf(options)).strip(), namesKey ? Shown.KEY_AS_SOURCES : Shown.SOURCES);
    }

    static Briefing answerRelevance(Value options) {
        return relevance(
                "Pass it if it answers all that was asked and keeps to the subject, whether or not it is true."
                        + " Fail it if it declines, does not know, only asks back or stays vague.",
                options);
    }

    static Briefing contextRelevance(Value options) {
        Value min = options.get("min");
        Value cutOff = options.get("k");
        return relevance(
                "These passages were retrieved for the input. Pass them if "
                        + (min.isAbsent() ? "each" : "at least one, and a share of at least " + min.text() + ",")
                        + (cutOff.isAbsent() ? " of them" : " of the first " + cutOff.text())
                        + " states something that helps to answer it. An empty or repeated passage does not help.",
                options);
    }

    private static Briefing relevance(String task, Value options) {
        return new Briefing((task + "\n\n" + Briefing.rubricOf(options)).strip(), Shown.NOTHING_MORE);
    }

    static Briefing pairwise(Value options) {
        boolean baseline = options.get("against").text().equalsIgnoreCase("baseline");
        return new Briefing(Briefing.rubricOf(options), baseline ? Shown.BASELINE_AS_RIVAL : Shown.KEY_AS_RIVAL);
    }
}
