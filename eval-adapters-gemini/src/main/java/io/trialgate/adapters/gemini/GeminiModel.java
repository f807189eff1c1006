package io.trialgate.adapters.gemini;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Options;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.ToolNames;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Asks Gemini once, and reads its reply. */
final class GeminiModel implements Model {
    private static final Pattern TOOL_NAME = Pattern.compile("[A-Za-z_][\\w.:-]{0,127}");

    private final ModelEndpoint endpoint;
    private final Settings settings;
    private final boolean stream;

    private GeminiModel(ModelEndpoint endpoint, Settings settings, boolean stream) {
        this.endpoint = endpoint;
        this.settings = settings;
        this.stream = stream;
    }

    static Model read(Options options) {
        Server server = Server.read(options);
        boolean stream = options.flag("stream", false);
        return new GeminiModel(
                stream ? server.endpoint("streamGenerateContent", "alt=sse") : server.endpoint("generateContent", ""),
                Settings.read(options),
                stream);
    }

    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public boolean mayStream() {
        return stream;
    }

    @Override
    public Reply complete(Request request) throws Failure, InterruptedException {
        InlineFiles files = new InlineFiles();
        ToolNames names = new ToolNames(request.tools(), TOOL_NAME);
        Value sent = settings.addTo(ContentsWriter.write(request.messages(), files, names), request, names);
        ModelEndpoint.BodyReader<Reply> reader = body -> {
            try {
                return names.inReply(ReplyReader.read(body, request.messages().size()));
            } catch (Failure failure) {
                throw failure.withToolCalls(names.inCalls(ReplyReader.calls(body)));
            }
        };
        return stream
                ? endpoint.stream(sent, files, new GeminiEventJoiner(), names, reader)
                : endpoint.ask(sent, files, names, reader);
    }
}
