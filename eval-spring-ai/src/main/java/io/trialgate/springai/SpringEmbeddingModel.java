package io.trialgate.springai;

import static com.google.common.base.Strings.emptyToNull;

import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import io.trialgate.support.failure.BlockingCalls;
import java.util.Comparator;
import java.util.List;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingResponse;

/** Spring AI's embedding model behind the embedding port. */
record SpringEmbeddingModel(org.springframework.ai.embedding.EmbeddingModel model) implements EmbeddingModel {
    @Override
    public Reply embed(List<String> texts) throws Failure, InterruptedException {
        EmbeddingResponse response = BlockingCalls.run(() -> model.embedForResponse(texts));
        return new Reply(
                response.getResults().stream()
                        .sorted(Comparator.comparing(Embedding::getIndex))
                        .map(Embedding::getOutput)
                        .toList(),
                SpringUsage.read(response.getMetadata().getUsage()),
                emptyToNull(response.getMetadata().getModel()));
    }
}
