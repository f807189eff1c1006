package io.trialgate.specs;

import io.trialgate.domain.value.Spec;

/** The options of a service to which each task is posted. */
public final class HttpSpec extends ApplicationSpec<HttpSpec> {
    HttpSpec(Spec keys) {
        super(keys, HttpSpec::new);
    }

    /** The request's JSON, whose texts are Mustache templates over the input. */
    public HttpSpec body(Object json) {
        return with("body", json);
    }

    /** Adds a field to the body whose value is in an environment variable, for a service that takes its key there. */
    public HttpSpec bodyFieldFromVariable(String name, String variable) {
        return withEntry("body_env", name, variable);
    }

    /** Adds a header. It is stored with the run, so for a secret use {@link #headerFromVariable}. */
    public HttpSpec header(String name, String value) {
        return withEntry("headers", name, value);
    }

    /** Adds a header whose value is in an environment variable. */
    public HttpSpec headerFromVariable(String name, String variable) {
        return withEntry("headers_env", name, variable);
    }

    /** Where the service states its own build: a URL, or a path on the same server. */
    public HttpSpec identityUrl(String url) {
        return with("identity_url", url);
    }

    /** A JSON Pointer to the part of the {@link #identityUrl}'s reply that names the build. By default, all of it. */
    public HttpSpec identityAt(String pointer) {
        return with("identity_at", pointer);
    }
}
