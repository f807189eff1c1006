package io.trialgate.adapters.file.promptfoo;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** The prices that a {@code cost} assertion relies on, since promptfoo has them built in and an eval states its own. */
final class ListPrices {
    /** Dollars for a million tokens in and out, as promptfoo 0.121 reckons them, and the models that cost that. */
    private static final String TABLE = """
            0.05 0.4 gpt-5-nano
            0.1 0.4 gpt-4.1-nano gemini-2.5-flash-lite gemini-2.0-flash
            0.15 0.6 gpt-4o-mini
            0.2 1.25 gpt-5.4-nano
            0.25 2 gpt-5-mini
            0.3 2.5 gemini-2.5-flash
            0.4 1.6 gpt-4.1-mini
            0.5 3 gemini-3-flash-preview
            0.75 4.5 gpt-5.4-mini
            0.5 1.5 magistral-small
            0.8 4 claude-3-5-haiku
            1 3 mistral-small-latest codestral
            1 5 claude-haiku-4-5
            1.1 4.4 o1-mini o3-mini o4-mini
            1.25 10 gpt-5 gpt-5-chat gpt-5.1 gpt-5.1-chat gemini-2.5-pro
            1.75 14 gpt-5.2 gpt-5.2-chat gpt-5.3-chat
            2 5 magistral-medium
            2 8 gpt-4.1 o3
            2 12 gemini-3-pro-preview gemini-3.1-pro-preview
            2.5 10 gpt-4o
            2.5 15 gpt-5.4
            2.7 8.1 mistral-medium
            3 9 mistral-large
            3 15 claude-sonnet-4 claude-sonnet-4-5 claude-sonnet-4-6 claude-3-5-sonnet claude-3-7-sonnet
            5 15 gpt-4o-2024-05-13
            5 25 claude-opus-4-5 claude-opus-4-6
            10 30 gpt-4-turbo
            15 60 o1
            15 75 claude-opus-4 claude-opus-4-1
            30 60 gpt-4
            """;

    private ListPrices() {}

    /** The providers, with a list price for each that has none, if some test limits the cost. */
    static List<Providers.Provider> addIfNeeded(
            List<Providers.Provider> providers, List<Spec> tests, Findings findings) {
        if (tests.stream().noneMatch(test -> limitsCost(test.value()))) {
            return providers;
        }
        return providers.stream().map(provider -> priced(provider, findings)).toList();
    }

    private static boolean limitsCost(Value group) {
        return group.get("type").text().equals("cost")
                || group.get("assert").items().stream().anyMatch(ListPrices::limitsCost);
    }

    private static Providers.Provider priced(Providers.Provider provider, Findings findings) {
        Value block = provider.block();
        String model = block.get("model").text();
        Optional<Value> price =
                find(model).or(() -> find(model.replaceFirst("-(latest|\\d{8}|\\d{4}-\\d\\d-\\d\\d)$", "")));
        if (price.isEmpty()
                || !block.get("price").isMissing()
                || !block.get("base_url").text().matches("|https://api\\.mistral\\.ai/v1")) {
            return provider;
        }
        findings.note(
                provider.source(), "the cost limits use the list prices that promptfoo 0.121 has; check each 'price'");
        return new Providers.Provider(
                block.toBuilder().put("price", price.get()).build(), provider.tools(), provider.source());
    }

    private static Optional<Value> find(String model) {
        return TABLE.lines()
                .map(Splitter.on(' ')::splitToList)
                .filter(row -> row.indexOf(model) > 1)
                .findFirst()
                .map(row -> Value.object()
                        .put("input", Value.of(new BigDecimal(row.get(0))))
                        .put("output", Value.of(new BigDecimal(row.get(1))))
                        .build());
    }
}
