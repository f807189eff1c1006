package io.trialgate.adapters.agent.http;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HttpAddress;
import io.trialgate.ports.HttpEndpoint;
import io.trialgate.ports.HttpHeaders;
import io.trialgate.ports.HttpReply;
import io.trialgate.ports.Options;
import io.trialgate.ports.Target;

/** Posts each task to a service. */
final class HttpTarget implements Target {
    private final HttpEndpoint endpoint;
    private final BodyTemplate body;
    private final ReplyMapping mapping;
    private final ServiceErrors errors;

    private HttpTarget(HttpEndpoint endpoint, BodyTemplate body, ReplyMapping mapping, ServiceErrors errors) {
        this.endpoint = endpoint;
        this.body = body;
        this.mapping = mapping;
        this.errors = errors;
    }

    static Target read(Options options) {
        options.requireTrusted("name an endpoint");
        HttpAddress url = options.required("url", key -> options.parsed(key, HttpAddress::parse));
        // A service that says what it is stays the same target at another address.
        options.describe("url", options.value("identity").fields().isEmpty() ? url.description() : Value.MISSING);
        return new HttpTarget(
                new HttpEndpoint(url, HttpHeaders.read(options)),
                body(options),
                ReplyMapping.read(options),
                new ServiceErrors(url));
    }

    private static BodyTemplate body(Options options) {
        try {
            return BodyTemplate.compile(
                    options.has("body")
                            ? options.value("body")
                            : Value.object().put("input", "{{input}}").build());
        } catch (IllegalArgumentException e) {
            throw options.refuse("body", "body: " + e.getMessage());
        }
    }

    @Override
    public void check(Task task) {
        body.render(task);
    }

    @Override
    public Response run(Task task, Attempt attempt) throws Failure, InterruptedException {
        HttpReply reply = endpoint.post(body.render(task));
        errors.check(reply);
        return mapping.response(reply.text());
    }
}
