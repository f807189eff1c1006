package io.trialgate.adapters.openai;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Options;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.ToolNames;
import java.util.EnumSet;
import java.util.Set;

/** Asks a server once, and reads its reply. */
final class OpenAiModel implements Model {
    private final Server server;
    private final Settings settings;

    private OpenAiModel(Server server, Settings settings) {
        this.server = server;
        this.settings = settings;
    }

    static Model read(Options options) {
        options.requireTrusted("name an endpoint");
        String model = options.text("model");
        Server server = Server.read(options);
        return new OpenAiModel(server, Settings.read(options, model, server));
    }

    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public boolean mayStream() {
        return settings.streams();
    }

    @Override
    public Reply complete(Request asked) throws Failure, InterruptedException {
        InlineFiles files = new InlineFiles();
        Request request =
                new Request(asked.messages().stream().map(files::inChatForm).toList(), asked.tools(), asked.format());
        boolean chat = server.api() == Api.CHAT;
        ToolNames names = new ToolNames(request.tools());
        Value sent = names.inRequest(
                chat ? ChatRequests.write(request, settings) : ResponsesRequests.write(request, settings));
        ModelEndpoint.BodyReader<Reply> reader = body -> {
            int turn = request.messages().size();
            Reply read = chat ? ChatReplies.read(body, turn) : ResponsesReplies.read(body, turn, sent);
            Ollama.check(sent, body, read.usage());
            return names.inReply(read);
        };
        return settings.streams()
                ? server.endpoint().stream(sent, files, chat ? new ChatEvents() : new ResponsesEvents(), names, reader)
                : server.endpoint().ask(sent, files, names, reader);
    }
}
