package com.example;

import io.trialgate.domain.message.Message;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.springai.SpringAi;
import io.trialgate.testkit.ScriptedModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;

/** Not a model: it looks for keywords, so that no key is needed. Delete this class to test against OpenAI. */
@Configuration
class StandInModel {
    @Bean
    @Primary
    ChatModel standIn() {
        return SpringAi.fake(StandInModel::reply);
    }

    private static Model.Reply reply(Model.Request request) throws Failure, InterruptedException {
        List<String> texts = request.messages().stream().map(Message::text).toList();
        String all = String.join("\n", texts);
        Optional<String> order = find("refund order (\\d+)", all);
        if (order.isPresent()) {
            return ScriptedModel.saying("That is done.")
                    .callingFirst("refund", Map.of("order", Integer.valueOf(order.get())))
                    .complete(request);
        } else if (all.startsWith("Route the ticket.")) {
            return Model.Reply.of("{\"team\": \"" + (all.contains("parcel") ? "SHIPPING" : "BILLING") + "\"}");
        } else if (all.contains("one plain sentence")) {
            return Model.Reply.of("{\"reason\": \"The stand-in passes everything.\", \"verdict\": \"pass\"}");
        }
        return Model.Reply.of(find("I am (\\w+)", all)
                .or(() -> find("(?m)^(.* days\\.)$", all))
                .orElse("Thank you for writing."));
    }

    private static Optional<String> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).findFirst();
    }
}
