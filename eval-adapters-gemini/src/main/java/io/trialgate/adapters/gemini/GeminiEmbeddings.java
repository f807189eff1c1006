package io.trialgate.adapters.gemini;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.ModelOptions;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.provider.Vectors;
import java.util.List;
import java.util.Map;

/**
 * Asks Gemini for vectors. Its reply names no revision.
 *
 * @param fields what the request for each text has: the model's name and the user's parameters
 */
record GeminiEmbeddings(ModelEndpoint endpoint, Value fields) implements EmbeddingModel {

    static EmbeddingModel read(Options options) {
        Server server = Server.read(options);
        Value parameters = ModelOptions.parameters(
                options,
                Map.of(
                        "content",
                        "it is the text that is compared",
                        "dimensions",
                        "Gemini calls it outputDimensionality"));
        return new GeminiEmbeddings(
                server.endpoint("batchEmbedContents", ""),
                parameters.toBuilder().put("model", server.model()).build());
    }

    @Override
    public Reply embed(List<String> texts) throws Failure, InterruptedException {
        List<Value> requests = texts.stream()
                .map(text -> fields.toBuilder()
                        .put("content", Value.from(Map.of("parts", List.of(Map.of("text", text)))))
                        .build())
                .toList();
        return endpoint.post(Value.from(Map.of("requests", requests)), new InlineFiles(), body -> {
            List<Value> embeddings = body.get("embeddings").items();
            checkArgument(embeddings.size() == texts.size(), "it does not have one vector for each text");
            return new Reply(
                    embeddings.stream()
                            .map(each -> Vectors.read(each.get("values")))
                            .toList(),
                    ReplyBuilder.usage(Value.object()
                            .put("total_tokens", body.at("/usageMetadata/promptTokenCount"))
                            .build()),
                    null);
        });
    }
}
