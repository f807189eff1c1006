package io.trialgate.springai;

import io.trialgate.domain.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.ai.document.Document;

/** The documents that advisors found in one turn, each once and in the order found. Thread-safe. */
final class Documents {
    /** Where Spring AI's two RAG advisors leave their lists. An empty list there is a search that found nothing. */
    private static final Set<String> SEARCHES = Set.of("qa_retrieved_documents", "rag_document_context");

    private final Map<String, Document> byId = new LinkedHashMap<>();
    private boolean searched;

    /** Takes every list of documents in the advisors' context. */
    synchronized void addFrom(Map<String, ?> context) {
        new TreeMap<>(context).forEach((key, value) -> {
            searched |= SEARCHES.contains(key);
            if (value instanceof List<?> items) {
                items.stream()
                        .filter(Document.class::isInstance)
                        .map(Document.class::cast)
                        .forEach(document -> byId.putIfAbsent(document.getId(), document));
            }
        });
    }

    /** Missing if nothing was searched for. */
    synchronized Value toValue() {
        return searched || !byId.isEmpty() ? toValue(List.copyOf(byId.values())) : Value.MISSING;
    }

    static Value toValue(List<Document> documents) {
        return Value.list(documents.stream()
                .map(document -> Value.object()
                        .put("id", document.getId())
                        .put("text", document.getText())
                        .put("score", Metadata.store(document.getScore()))
                        .put("metadata", Metadata.store(document.getMetadata()))
                        .build())
                .toList());
    }
}
