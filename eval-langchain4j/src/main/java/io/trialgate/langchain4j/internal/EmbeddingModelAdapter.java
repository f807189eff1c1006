package io.trialgate.langchain4j.internal;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.model.output.TokenUsage;
import io.trialgate.domain.Usage;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import io.trialgate.support.failure.BlockingCalls;
import java.util.List;
import java.util.Optional;

/** A LangChain4j embedding model behind the embedding port. */
public record EmbeddingModelAdapter(dev.langchain4j.model.embedding.EmbeddingModel model) implements EmbeddingModel {
    @Override
    public Reply embed(List<String> texts) throws Failure, InterruptedException {
        return BlockingCalls.run(() -> {
            Response<List<Embedding>> response =
                    model.embedAll(texts.stream().map(TextSegment::from).toList());
            Usage usage = Optional.ofNullable(response.tokenUsage())
                    .map(TokenUsage::inputTokenCount)
                    .filter(tokens -> tokens > 0)
                    .map(tokens -> Usage.of(tokens, 0))
                    .orElse(null);
            return new Reply(response.content().stream().map(Embedding::vector).toList(), usage, null);
        });
    }
}
