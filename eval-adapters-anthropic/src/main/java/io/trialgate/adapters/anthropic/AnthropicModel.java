package io.trialgate.adapters.anthropic;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Options;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.ToolNames;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** Asks a server for one reply, and lets it go on whenever it pauses in the work of its own tools. */
final class AnthropicModel implements Model {
    private static final int MAX_PAUSES = 10;

    private final ModelEndpoint endpoint;
    private final RequestWriter requests;
    private final boolean stream;

    private AnthropicModel(ModelEndpoint endpoint, RequestWriter requests, boolean stream) {
        this.endpoint = endpoint;
        this.requests = requests;
        this.stream = stream;
    }

    static Model read(Options options) {
        options.requireTrusted("name an endpoint");
        boolean stream = options.flag("stream", false);
        RequestWriter requests = RequestWriter.read(options, stream);
        return new AnthropicModel(Server.read(options, requests.fields()), requests, stream);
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
        ToolNames names = new ToolNames(request.tools());
        Value body = requests.write(request, names, files);
        ReplyReader reader = new ReplyReader(request, names);
        try {
            return askUntilDone(body, files, names, reader);
        } catch (Failure failure) {
            // A forbidden call counts even in a reply that is of no use.
            throw failure.withToolCalls(Stream.concat(reader.toolCalls().stream(), failure.toolCalls().stream())
                    .distinct()
                    .toList());
        }
    }

    private Reply askUntilDone(Value body, InlineFiles files, ToolNames names, ReplyReader reader)
            throws Failure, InterruptedException {
        long start = System.nanoTime();
        Duration firstToken = null;
        for (int pauses = 0; pauses <= MAX_PAUSES; pauses++) {
            Value sent = pauses == 0 ? body : reader.continuationOf(body);
            long waitedNanos = pauses == 0 ? 0 : System.nanoTime() - start;
            Reply reply = stream
                    ? endpoint.stream(sent, files, new MessageEvents(), names, reader::read)
                    : endpoint.post(sent, files, reader::read);
            if (firstToken == null
                    && reply.firstToken() != null
                    && !(reader.isPaused() && reply.text().isBlank())) {
                firstToken = reply.firstToken().plusNanos(waitedNanos);
            }
            if (!reader.isPaused()) {
                return firstToken == null ? reply : reply.withFirstToken(firstToken);
            }
        }
        throw Failure.target("it was still using the provider's tools after the limit of " + MAX_PAUSES + " pauses");
    }
}
