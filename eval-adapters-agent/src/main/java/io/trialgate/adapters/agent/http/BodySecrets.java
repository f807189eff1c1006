package io.trialgate.adapters.agent.http;

import io.trialgate.domain.privacy.InlineCredentials;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpHeaders;

/** The fields of a request's body whose values come from variables, since all that {@code body} holds is stored. */
record BodySecrets(Value fields) {
    private static final String KEY = "body_env";

    /** Reads {@code body_env}, and refuses a credential that is written in {@code body}. */
    static BodySecrets read(Options options) {
        Value body = options.value("body");
        InlineCredentials.find(withoutTemplates(body)).ifPresent(place -> {
            throw options.refuse(
                    "body", "body: " + place + " is a credential, and would be stored; name its variable in " + KEY);
        });
        Value variables = options.value(KEY);
        if (options.has(KEY) && !(variables.isObject() && (body.isObject() || body.isAbsent()))) {
            throw options.refuse(
                    KEY, KEY + ": expected fields of the body, each with its variable, such as {api_key: MY_KEY}");
        }
        return new BodySecrets(secrets(variables, options));
    }

    Value addTo(Value body) {
        return fields.fields().isEmpty() ? body : merged(body, fields);
    }

    private static Value secrets(Value variables, Options options) {
        Value.Builder found = Value.object();
        variables
                .fields()
                .forEach((name, each) -> found.put(
                        name,
                        each.isObject()
                                ? secrets(each, options)
                                : Value.of(HttpHeaders.secret(options, KEY, each.text()))));
        return found.build();
    }

    private static Value merged(Value body, Value secrets) {
        Value.Builder all = Value.object();
        body.fields().forEach(all::put);
        secrets.fields().forEach((name, each) -> all.put(name, each.isObject() ? merged(body.get(name), each) : each));
        return all.build();
    }

    /** A field such as {@code password: "{{password}}"} takes its value from the case. */
    private static Value withoutTemplates(Value body) {
        if (body.isList()) {
            return Value.list(
                    body.items().stream().map(BodySecrets::withoutTemplates).toList());
        } else if (body.isObject()) {
            Value.Builder rest = Value.object();
            body.fields().forEach((name, field) -> rest.put(name, withoutTemplates(field)));
            return rest.build();
        }
        return body.isText()
                        && body.text().contains("{{")
                        && !InlineCredentials.isIn(body.text().replaceAll("\\S*\\{\\{\\S*", ""))
                ? Value.of("")
                : body;
    }
}
