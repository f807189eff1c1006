package com.example;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;
import java.util.Map;

/** Answers from the help pages, which it finds by keyword. */
public final class Faq {
    private static final Map<String, String> PAGES =
            Map.of("return", "You can return anything within 30 days.", "open", "We open at nine on weekdays.");

    interface Assistant {
        @SystemMessage("Answer from the help pages, and cite them by number.")
        String answer(String question);
    }

    private final Assistant assistant;

    public Faq(ChatModel model) {
        assistant = AiServices.builder(Assistant.class)
                .chatModel(model)
                .contentRetriever(query -> PAGES.keySet().stream()
                        .filter(query.text()::contains)
                        .map(word -> TextSegment.from(PAGES.get(word), Metadata.from("file_name", word + ".md")))
                        .map(Content::from)
                        .toList())
                .build();
    }

    public String answer(String question) {
        return assistant.answer(question);
    }
}
