package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts promptfoo's HTTP provider into an {@code http} target, whose body may still name {@code {{prompt}}}. */
final class HttpTargets {
    private static final Set<String> KEYS =
            Set.of("url", "method", "headers", "body", "transformResponse", "responseParser", "maxRetries");
    private static final Pattern PATH = Pattern.compile("json((?:\\??\\.(?!length\\b)\\w+|\\[\\d+])*+)");

    private final Connection connection;
    private final Findings findings;

    HttpTargets(Connection connection, Findings findings) {
        this.connection = connection;
        this.findings = findings;
    }

    Value convert(Spec id, Spec config) {
        Spec url = config.get("url").value().isAbsent() ? id : config.get("url");
        Spec body = config.get("body");
        if (body.value().isText() && body.text().stripLeading().startsWith("{")) {
            Nunjucks.toMustache(body);
            body = ConfigFiles.parse(body);
        }
        if (!findings.leaveOtherKeys(config, "the provider's setting", KEYS).isEmpty()
                || !config.get("method").text().matches("(?i)|POST")
                || !body.value().isObject()) {
            throw new Unsupported(id, "only a plain POST of a JSON body is carried over");
        }
        if (!body.value().toString().contains("{{")) {
            throw new Unsupported(body, "the body uses neither the prompt nor a variable");
        }
        Value.Builder target = Value.object().put("type", "http").put("url", connection.address(url, ""));
        connection.headers(config.get("headers"), target);
        Value.Builder secret = Value.object();
        target.put("body", body(body, secret));
        return target.put("body_env", secret.size() == 0 ? Value.MISSING : secret.build())
                .put(
                        "output",
                        pointer(config.get(
                                config.get("responseParser").value().isAbsent()
                                        ? "transformResponse"
                                        : "responseParser")))
                .put("retries", config.get("maxRetries").value())
                .build();
    }

    /** The body as Mustache, without its secret fields, whose variables go to {@code secret}. */
    private Value body(Spec object, Value.Builder secret) {
        Value.Builder plain = Value.object();
        object.value().fields().forEach((name, value) -> {
            Spec field = object.get(name);
            if (connection.isSecret(name, value) && !value.text().matches("\\{\\{\\s*\\w+\\s*}}")) {
                secret.put(name, connection.secretVariable(field, "BODY_" + name));
            } else if (value.isObject()) {
                Value.Builder inner = Value.object();
                plain.put(name, body(field, inner));
                secret.put(name, inner.size() == 0 ? Value.MISSING : inner.build());
            } else {
                plain.put(name, Nunjucks.allToMustache(field));
            }
        });
        return plain.build();
    }

    private static Value pointer(Spec transform) {
        Matcher path = PATH.matcher(transform.text().strip());
        if (transform.value().isAbsent() || transform.text().matches("text|json")) {
            return Value.MISSING;
        } else if (!path.matches()) {
            throw new Unsupported(
                    transform, "the response is read by a script; only a path such as json.a[0].b is carried over");
        }
        return Value.of(path.group(1).replaceAll("[.\\[]", "/").replaceAll("[?\\]]", ""));
    }
}
