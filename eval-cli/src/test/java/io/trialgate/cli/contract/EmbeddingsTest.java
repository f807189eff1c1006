package io.trialgate.cli.contract;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import io.trialgate.adapters.gemini.GeminiEmbeddingProvider;
import io.trialgate.adapters.openai.OpenAiEmbeddingProvider;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.testkit.contract.Adapters;
import io.trialgate.testkit.contract.Backend;
import io.trialgate.testkit.contract.EmbeddingModelContract;
import io.trialgate.testkit.contract.HttpStandIn;
import io.trialgate.testkit.contract.ProviderContract;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The embedding adapters, against imitations of their providers. */
class EmbeddingsTest {
    private static final Spec OPENAI = Spec.type("openai").with("model", "e");
    private static final Object OVERFLOW =
            Map.of("error", Map.of("message", "This model's maximum context length is 8192 tokens"));

    private static EmbeddingModel openAi(Backend backend, Function<Value, ?> writer) {
        return Adapters.create(
                new OpenAiEmbeddingProvider(),
                OPENAI.with("base_url", HttpStandIn.startEmbedding(backend, writer, OVERFLOW)),
                Map.of());
    }

    @TestFactory
    Stream<DynamicNode> openAiWithItemsInAnyOrder() {
        return Stream.concat(
                ProviderContract.of(
                        new OpenAiEmbeddingProvider(),
                        OPENAI.with("parameters", Map.of("dimensions", 8)),
                        Map.of("OPENAI_API_KEY", "sk-made-up-for-a-test")),
                EmbeddingModelContract.of(backend -> openAi(backend, request -> {
                    List<Value> texts = request.get("input").items();
                    List<?> data = IntStream.range(0, texts.size())
                            .mapToObj(i -> Map.of(
                                    "index",
                                    i,
                                    "embedding",
                                    EmbeddingModelContract.vectorOf(texts.get(i).text())))
                            .toList();
                    return Map.of(
                            "data",
                            Lists.reverse(data),
                            "usage",
                            Map.of("total_tokens", EmbeddingModelContract.TOKENS));
                })));
    }

    @TestFactory
    Stream<DynamicNode> gemini() {
        Spec options =
                Spec.type("gemini").with("model", "e").with("parameters", Map.of("taskType", "SEMANTIC_SIMILARITY"));
        Object overflow =
                Map.of("error", Map.of("code", 400, "message", "The input token count (9000) exceeds the maximum"));
        return Stream.concat(
                ProviderContract.of(
                        new GeminiEmbeddingProvider(), options, Map.of("GEMINI_API_KEY", "made-up-for-a-test")),
                EmbeddingModelContract.of(backend -> Adapters.create(
                        new GeminiEmbeddingProvider(),
                        options.with(
                                "base_url", HttpStandIn.startEmbedding(backend, EmbeddingsTest::geminiReply, overflow)),
                        Map.of())));
    }

    private static Object geminiReply(Value request) {
        List<Value> requests = request.get("requests").items();
        checkArgument(requests.size() <= 100
                && requests.stream()
                        .allMatch(each -> each.get("model").text().equals("models/e")
                                && each.get("taskType").isText()));
        List<?> embeddings = requests.stream()
                .map(each -> Map.of(
                        "values",
                        EmbeddingModelContract.vectorOf(
                                each.at("/content/parts/0/text").text())))
                .toList();
        return Map.of(
                "embeddings", embeddings, "usageMetadata", Map.of("promptTokenCount", EmbeddingModelContract.TOKENS));
    }
}
