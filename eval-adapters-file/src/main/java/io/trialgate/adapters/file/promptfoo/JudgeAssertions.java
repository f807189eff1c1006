package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;

/** Converts the assertions that ask a judge or an embedding model. */
final class JudgeAssertions {
    private static final String CONTEXT = "/input/context";

    private final Providers providers;
    private final Findings findings;

    JudgeAssertions(Providers providers, Findings findings) {
        this.providers = providers;
        this.findings = findings;
    }

    /** Each grader names its model. Nothing if the type is not one of these. */
    List<Value> graders(Assertion assertion) {
        if (assertion.type().matches("similar(:cosine)?")) {
            return List.of(similarity(assertion));
        }
        List<Value> graders = judged(assertion);
        if (graders.isEmpty()) {
            return graders;
        }
        for (String key : List.of("rubricPrompt", "factuality")) {
            if (!setting(assertion, key).value().isAbsent()) {
                throw assertion.unsupported("depends on '" + key + "', which has no equivalent");
            }
        }
        Value judge = providers.judge(model(assertion, "text"));
        findings.note(
                assertion.written(),
                "judges are asked in Trialgate's words, so their verdicts can differ from promptfoo's");
        return graders.stream()
                .map(grader -> grader.toBuilder().put("judge", judge).build())
                .toList();
    }

    private List<Value> judged(Assertion assertion) {
        return switch (assertion.type()) {
            case "llm-rubric" -> rubric(assertion);
            case "model-graded-closedqa" -> List.of(verdict(assertion, ""));
            case "factuality", "model-graded-factuality" ->
                List.of(
                        verdict(
                                assertion,
                                "The output agrees with this reference on the facts. It may say less or more, but not contradict it: "));
            case "g-eval" -> List.of(criteria(assertion));
            case "answer-relevance" -> {
                assertion.share("0");
                findings.note(
                        assertion.written(),
                        "answer-relevance passes only for a wholly relevant answer, whatever its threshold");
                yield List.of(assertion.positive(Assertion.grader("answer_relevance")));
            }
            case "context-faithfulness" ->
                List.of(assertion.positive(Assertion.grader("grounded")
                        .put("expected", context(assertion))
                        .put("min", Value.of(assertion.share("0").max(new BigDecimal("0.01"))))));
            case "context-recall" ->
                List.of(contextScore(
                        assertion,
                        "The percentage of these statements that the text supports: "
                                + assertion.template(assertion.value())));
            case "context-relevance" -> {
                requireText(assertion, "query");
                yield List.of(contextScore(
                        assertion, "The percentage of the text's sentences that are needed to answer: {{query}}"));
            }
            default -> List.of();
        };
    }

    /** With a threshold, promptfoo wants both the judge's pass and its score. */
    private static List<Value> rubric(Assertion assertion) {
        Value verdict = verdict(assertion, "");
        BigDecimal least = assertion.share("0");
        if (least.signum() == 0) {
            return List.of(verdict);
        }
        return List.of(verdict, assertion.positive(scores(List.of(criterion(assertion, assertion.value())), least)));
    }

    private static Value verdict(Assertion assertion, String introduction) {
        if (assertion.text().isBlank()) {
            throw assertion.unsupported("has an empty value");
        }
        return assertion.negatable(
                Assertion.grader("rubric").put("rubric", introduction + assertion.template(assertion.value())));
    }

    private Value criteria(Assertion assertion) {
        List<Spec> criteria = assertion.value().oneOrMany();
        if (criteria.isEmpty() || criteria.size() > 20) {
            throw assertion.unsupported("needs 1 to 20 criteria");
        } else if (criteria.size() > 1) {
            findings.note(
                    assertion.written(),
                    "each criterion of a g-eval must reach the threshold, where promptfoo takes their mean");
        }
        return assertion.positive(
                scores(criteria.stream().map(each -> criterion(assertion, each)).toList(), assertion.share("0.7")));
    }

    private static String criterion(Assertion assertion, Spec text) {
        return "How well the output meets this, from 0 to 100: " + assertion.template(text);
    }

    private static Value contextScore(Assertion assertion, String rubric) {
        return assertion.positive(scores(List.of(rubric), assertion.share("0")).put("actual", context(assertion)));
    }

    private static Value.Builder scores(List<String> rubrics, BigDecimal share) {
        long least = Math.max(
                1, share.movePointRight(2).setScale(0, RoundingMode.CEILING).longValue());
        Names names = new Names();
        List<Value> dimensions = rubrics.stream()
                .map(rubric -> Value.object()
                        .put("name", names.claim("quality", ""))
                        .put("rubric", rubric)
                        .put("min", least)
                        .build())
                .toList();
        return Assertion.grader("rubric")
                .put("scale", Value.from(List.of(0, 100)))
                .put("dimensions", Value.list(dimensions));
    }

    private static String context(Assertion assertion) {
        requireText(assertion, "context");
        return CONTEXT;
    }

    private static void requireText(Assertion assertion, String variable) {
        if (assertion.input().get(variable).text().isBlank()) {
            throw assertion.unsupported("needs the variable '" + variable + "'");
        }
    }

    private Value similarity(Assertion assertion) {
        List<String> texts =
                assertion.value().oneOrMany().stream().map(assertion::template).toList();
        if (texts.isEmpty() || (texts.size() > 1 && assertion.isNegated())) {
            throw assertion.unsupported("needs one text as its value");
        }
        return assertion.negatable(Assertion.grader("semantic")
                .put("value", Value.from(texts.size() == 1 ? texts.get(0) : texts))
                .put("min", Value.of(assertion.share("0.75")))
                .put("embedding", providers.embedding(model(assertion, "embedding"))));
    }

    /** A provider may be given for each kind of model, as in {@code {text: …, embedding: …}}. */
    private static Spec model(Assertion assertion, String kind) {
        Spec provider = setting(assertion, "provider");
        if (provider.get("id").value().isText()
                && provider.get("embedding").value().isObject()) {
            return kind.equals("embedding") ? provider.get("embedding") : provider.with("embedding", Value.NULL);
        }
        String id = (provider.value().isText() ? provider : provider.get("id")).text();
        // A test's provider is for its judged assertions, unless it is an embedding model; the others keep the default.
        if (assertion.written().get("provider").value().isAbsent()
                && id.matches("(?!file:)\\w+:.*")
                && ModelTargets.isEmbedding(id) != kind.equals("embedding")) {
            return assertion.written().get("provider");
        }
        boolean byKind =
                provider.value().isObject() && provider.get("id").value().isAbsent();
        return byKind
                        && Set.of("text", "embedding", "classification", "moderation")
                                .containsAll(provider.value().fields().keySet())
                ? provider.get(kind)
                : provider;
    }

    private static Spec setting(Assertion assertion, String key) {
        Spec own = assertion.written().get(key);
        return own.value().isAbsent() && !assertion.options().get(key).value().isAbsent()
                ? assertion.options().get(key)
                : own;
    }
}
