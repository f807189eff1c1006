package com.example;

import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.Query;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;
import org.springframework.stereotype.Service;

/** Answers questions from the shop's pages. A real one would search a vector store. */
@Service
public class Faq {
    private static final List<Document> PAGES = List.of(
            Document.builder().id("return").text("Goods can be sent back within 30 days.").build(),
            Document.builder().id("deliver").text("Parcels arrive in 3 working days.").build());

    private final ChatClient chat;

    Faq(ChatClient.Builder builder) {
        chat = builder.defaultAdvisors(
                        RetrievalAugmentationAdvisor.builder().documentRetriever(Faq::search).build())
                .build();
    }

    public String answer(String question) {
        return chat.prompt().user(question).call().content();
    }

    private static List<Document> search(Query query) {
        return PAGES.stream().filter(page -> query.text().contains(page.getId())).toList();
    }
}
