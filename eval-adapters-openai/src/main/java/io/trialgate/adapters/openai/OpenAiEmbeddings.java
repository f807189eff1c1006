package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpAddress;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.BaseUrl;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.ModelOptions;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.provider.Vectors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Asks a server of OpenAI's protocol for vectors.
 *
 * @param fields what every request has: the model's name and the user's parameters
 */
record OpenAiEmbeddings(ModelEndpoint endpoint, Value fields, boolean mayTruncate) implements EmbeddingModel {
    private static final String PATH = "/embeddings";

    static EmbeddingModel read(Options options) {
        BaseUrl base = BaseUrl.read(options, Server.OPENAI, PATH);
        HttpAddress address = Server.resolve(options, base, PATH);
        ModelEndpoint endpoint = new ModelEndpoint(
                address,
                Server.credentials(options, base, address),
                () -> "check model, and base_url, which usually ends in /v1");
        // Base64 is a quarter of the size of the same numbers in JSON.
        Value.Builder fields =
                Value.object().put("model", options.text("model")).put("encoding_format", "base64");
        ModelOptions.parameters(options, Map.of("input", "it is the texts that are compared"))
                .fields()
                .forEach(fields::put);
        return new OpenAiEmbeddings(endpoint, fields.build(), !Server.isHosted(base));
    }

    @Override
    public Reply embed(List<String> texts) throws Failure, InterruptedException {
        Value sent = fields.toBuilder().put("input", Value.from(texts)).build();
        return endpoint.post(
                sent,
                new InlineFiles(),
                body -> new Reply(
                        vectors(body.get("data").items(), texts.size()),
                        ReplyBuilder.usage(body.get("usage")),
                        body.get("model").isText() && !body.get("model").text().isBlank()
                                ? body.get("model").text()
                                : null));
    }

    /** Items may come in any order. Only in a complete list can one with no index be known by its place. */
    private static List<float[]> vectors(List<Value> items, int texts) {
        checkArgument(!items.isEmpty(), "it has no vectors");
        Map<Value, Value> byIndex = new HashMap<>();
        for (int place = 0; place < items.size(); place++) {
            Value index = items.get(place).get("index");
            checkArgument(
                    byIndex.put(index.isAbsent() && items.size() == texts ? Value.of(place) : index, items.get(place))
                            == null,
                    "two vectors have the same index");
        }
        List<float[]> vectors = IntStream.range(0, texts)
                .mapToObj(index -> requireNonNullElse(byIndex.remove(Value.of(index)), Value.MISSING))
                .map(item -> Vectors.read(item.get("embedding")))
                .toList();
        checkArgument(byIndex.isEmpty(), "a vector's index is that of no text");
        return vectors;
    }
}
