package com.acme;

import io.trialgate.support.http.HttpAddress;
import io.trialgate.support.http.HttpEndpoint;
import io.trialgate.support.http.HttpHeaders;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;

/** {@code type: acme}. Trialgate adds prompts, retries, deadlines, the cache and prices. */
public final class AcmeModelProvider implements ModelProvider {
    @Override
    public String type() {
        return "acme";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Model create(Options options) {
        options.requireTrusted("name an endpoint");
        HttpAddress url = options.required("url", key -> options.parsed(key, HttpAddress::parse));
        options.describe("url", url.description());
        return new AcmeModel(new HttpEndpoint(url, HttpHeaders.read(options)));
    }
}
