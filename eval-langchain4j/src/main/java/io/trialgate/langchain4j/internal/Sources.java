package io.trialgate.langchain4j.internal;

import dev.langchain4j.data.document.Document;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.ContentMetadata;
import io.trialgate.domain.value.Value;
import java.util.Map;
import java.util.stream.Stream;

/** Writes retrieved content in the form that graders read at {@code /retrieved}. */
final class Sources {
    private Sources() {}

    static Value of(Content content) {
        Value metadata = Value.from(content.textSegment().metadata().toMap());
        Map<ContentMetadata, Object> found = content.metadata();
        return Value.object()
                .put("id", first(metadata.get("id"), Value.from(found.get(ContentMetadata.EMBEDDING_ID))))
                .put("source", first(metadata.get("source"), metadata.get(Document.FILE_NAME)))
                .put("text", content.textSegment().text())
                .put(
                        "score",
                        first(
                                Value.from(found.get(ContentMetadata.RERANKED_SCORE)),
                                Value.from(found.get(ContentMetadata.SCORE))))
                .put("metadata", metadata)
                .build();
    }

    private static Value first(Value preferred, Value other) {
        return Stream.of(preferred, other)
                .filter(value -> !value.isAbsent())
                .findFirst()
                .orElse(Value.MISSING);
    }
}
