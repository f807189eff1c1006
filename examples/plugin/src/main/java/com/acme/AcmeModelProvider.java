package com.acme;

import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;
import io.trialgate.support.provider.BaseUrl;
import io.trialgate.support.provider.Credentials;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.Vendor;
import java.util.List;
import java.util.regex.Pattern;

/** {@code type: acme}. Trialgate adds prompts, the tool loop, retries, deadlines, the cache and prices. */
public final class AcmeModelProvider extends VersionedProvider<Model> implements ModelProvider {
    private static final Vendor ACME = new Vendor(
            "Acme",
            "https://api.acme.example/v1",
            Pattern.compile("https://api\\.acme\\.example"),
            "ACME_BASE_URL",
            List.of("ACME_API_KEY"));

    public AcmeModelProvider() {
        super("acme", "1");
    }

    @Override
    public Model create(Options options) {
        BaseUrl base = BaseUrl.read(options, ACME, "/complete");
        Credentials key = Credentials.read(options, base, "Authorization");
        ModelEndpoint endpoint = new ModelEndpoint(base.resolve("/complete", ""), key, () -> "check model and base_url");
        return new AcmeModel(endpoint, options.text("model"));
    }
}
