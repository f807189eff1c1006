package io.trialgate.adapters.agent.http;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.adapters.agent.mcp.ToolServer;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.Target;
import io.trialgate.support.http.HttpAddress;
import io.trialgate.support.http.HttpEndpoint;
import io.trialgate.support.http.HttpHeaders;
import io.trialgate.support.http.HttpReply;
import io.trialgate.support.http.InlineFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Posts each task to a service. */
final class HttpTarget implements Target.WithSessions {
    /** Stands for the tools' URL and the folder, which are not known while the cases are checked. */
    private static final Value PLACEHOLDERS = Value.object()
            .put(ToolServer.TOOLS_URL, "-")
            .put(ToolServer.WORKDIR, "-")
            .build();

    private final HttpEndpoint endpoint;
    private final BodyTemplate body;
    private final BodySecrets secrets;
    private final ReplyMapping mapping;
    private final ServiceErrors errors;
    private final Optional<IdentitySource> identity;
    private final String address;

    private HttpTarget(
            String address,
            HttpEndpoint endpoint,
            BodyTemplate body,
            BodySecrets secrets,
            ReplyMapping mapping,
            ServiceErrors errors,
            Optional<IdentitySource> identity) {
        this.address = address;
        this.identity = identity;
        this.endpoint = endpoint;
        this.body = body;
        this.secrets = secrets;
        this.mapping = mapping;
        this.errors = errors;
    }

    static Target read(Options options) {
        options.requireTrusted("name an endpoint");
        HttpAddress url = options.required("url", key -> options.parsed(key, HttpAddress::parse));
        // A service that says what it is stays the same target at another address.
        options.describe(
                "url",
                options.value("identity").fields().isEmpty() && !options.has("identity_url")
                        ? url.description()
                        : Value.MISSING);
        Map<String, String> headers = HttpHeaders.read(options);
        return new HttpTarget(
                url.description().text(),
                new HttpEndpoint(url, headers),
                body(options),
                BodySecrets.read(options),
                ReplyMapping.read(options),
                new ServiceErrors(url),
                IdentitySource.read(options, url, headers));
    }

    private static BodyTemplate body(Options options) {
        try {
            return options.has("body") ? BodyTemplate.compile(options.value("body")) : BodyTemplate.DEFAULT;
        } catch (IllegalArgumentException e) {
            throw options.refuse("body", "body: " + e.getMessage());
        }
    }

    @Override
    public void check(Task task) {
        InlineFiles files = new InlineFiles();
        Value request = body.render(withFiles(TurnRequest.sample(task, PLACEHOLDERS), files));
        body.requireUseOfInput(task);
        checkArgument(
                task.attachments().isEmpty() || files.areAllIn(request, task.attachments()),
                "the target's body would not send all its attachments; add a field such as attachments: \"{{attachments}}\"");
    }

    /** The attachments go in Base64: listed in the turn that they come with, and as data URLs in the messages. */
    private static TurnRequest withFiles(TurnRequest turn, InlineFiles files) {
        List<Value> listed = turn.task().attachments().stream()
                .map(files::add)
                .map(file -> Value.object()
                        .put("name", file.name())
                        .put("media_type", file.mediaType())
                        .put("data", file.base64())
                        .build())
                .toList();
        return turn.withAttachments(listed.isEmpty() ? Value.MISSING : Value.list(listed), files::chatPart);
    }

    @Override
    public Session open(Attempt attempt) throws Failure {
        return new ToolServer(attempt, this::reply);
    }

    private Response reply(TurnRequest turn) throws Failure, InterruptedException {
        InlineFiles files = new InlineFiles();
        StreamJoiner joiner = new StreamJoiner(mapping);
        HttpReply reply;
        try {
            reply = endpoint.post(secrets.addTo(request(withFiles(turn, files))), files, joiner);
            errors.check(reply);
        } catch (Failure failure) {
            throw failure.withToolCalls(joiner.toolCalls());
        }
        return joiner.response(reply);
    }

    @Override
    public boolean mayReportToolCalls() {
        return mapping.readsMessages();
    }

    @Override
    public boolean isToldOfConversations() {
        return body.uses(TurnRequest.SESSION) || body.uses(TurnRequest.MESSAGES);
    }

    @Override
    public Optional<String> address() {
        return identity.isPresent() ? Optional.empty() : Optional.of(address);
    }

    @Override
    public boolean statesIdentity() {
        return identity.isPresent();
    }

    @Override
    public Value identity() throws Failure, InterruptedException {
        return identity.orElseThrow().ask();
    }

    private Value request(TurnRequest turn) throws Failure {
        Value request;
        try {
            request = body.render(turn);
        } catch (IllegalArgumentException e) {
            throw Failure.fatal("body: {{tools_url}} needs an eval with tools, and {{workdir}} an environment with a"
                    + " folder; " + e.getMessage());
        }
        // A service that cannot reach its tools breaks no invariant, and that would prove nothing.
        if (!turn.access().fields().isEmpty()
                && !mapping.readsMessages()
                && request.equals(body.render(turn.withAccess(PLACEHOLDERS)))) {
            throw Failure.fatal("body: the service is not told where its tools are, so nothing that it does could be"
                    + " observed; add a field such as tools_url: \"{{tools_url}}\"");
        }
        return request;
    }
}
