package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertFalse;

import io.trialgate.domain.message.Message;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import java.util.List;

/** A model and its stand-in in one test. It asks the model, and shows what reached the stand-in. */
record ModelProbe(Model model, Backend backend) {
    /** Asks the model, while the stand-in gives this reply. */
    Model.Reply ask(Model.Request request, ScriptedReply scripted) throws Failure, InterruptedException {
        backend.script(scripted);
        Model.Reply reply = model.complete(request);
        assertFalse(backend.lastRequest().text().isBlank(), "the stand-in passed an empty body to backend.replyTo");
        return reply;
    }

    /** What the stand-in receives for a request. */
    RequestText send(Model.Request request) throws Failure, InterruptedException {
        var unused = ask(request, ScriptedReply.saying("Noted."));
        return backend.lastRequest();
    }

    RequestText send(Message... messages) throws Failure, InterruptedException {
        return send(Model.Request.of(List.of(messages)));
    }

    boolean declares(Model.Feature feature) {
        return model.features().contains(feature);
    }

    /** A reply's message as it is given, and as the reply cache gives it back. The runtime may send either. */
    static List<Message> freshAndCached(Model.Reply reply) throws Json.MalformedException {
        Message stored = Message.from(Json.parse(Json.write(reply.message().toValue())));
        return List.of(reply.message(), stored.withText(reply.text(), reply.reasoning()));
    }
}
