package io.trialgate.adapters.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpAddress;
import io.trialgate.support.provider.BaseUrl;
import io.trialgate.support.provider.Credentials;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.Vendor;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where requests go, and in which protocol.
 *
 * @param storesRequests whether it may keep requests unless told not to
 */
record Server(ModelEndpoint endpoint, Api api, boolean storesRequests) {
    static final Vendor OPENAI = new Vendor(
            "OpenAI",
            "https://api.openai.com/v1",
            Pattern.compile("https://([a-z]+\\.)?api\\.openai\\.com(:443)?"),
            "OPENAI_BASE_URL",
            List.of("OPENAI_API_KEY"));
    private static final Pattern AZURE =
            Pattern.compile("https://.+\\.(openai|services\\.ai|cognitiveservices)\\.azure\\.(com|us|cn)(:443)?");

    static Server read(Options options) {
        BaseUrl base = BaseUrl.read(options, OPENAI, Api.CHAT.path() + "|" + Api.RESPONSES.path());
        Api api = options.choice("api", defaultApi(base));
        options.describe("api", Value.of(Words.of(api)));

        HttpAddress address = resolve(options, base, api.path());
        return new Server(
                new ModelEndpoint(address, credentials(options, base, address), new Advice(api)),
                api,
                isHosted(base) || isDeployment(address) || api == Api.RESPONSES);
    }

    /** True if OpenAI's own models answer there: at OpenAI, or at Azure. */
    static boolean isHosted(BaseUrl base) {
        return base.isVendors() || AZURE.matcher(base.address().origin()).matches();
    }

    static HttpAddress resolve(Options options, BaseUrl base, String path) {
        return base.resolve(path, versionQuery(options, base));
    }

    static Credentials credentials(Options options, BaseUrl base, HttpAddress address) {
        return Credentials.read(options, base, isDeployment(address) ? "api-key" : "Authorization");
    }

    private static boolean isDeployment(HttpAddress address) {
        return address.path().contains("/openai/deployments/")
                || address.query().contains("api-version=");
    }

    private static Api defaultApi(BaseUrl base) {
        return Stream.of(Api.values())
                .filter(api -> api.path().equals(base.pastedPath()))
                .findFirst()
                .orElse(base.isVendors() ? Api.RESPONSES : Api.CHAT);
    }

    private static String versionQuery(Options options, BaseUrl base) {
        Optional<String> version = options.optionalText("api_version");
        if (version.isPresent() && base.address().query().contains("api-version=")) {
            throw options.refuse("api_version", "base_url has an api-version too; remove one");
        }
        return version.map(name -> "api-version=" + URLEncoder.encode(name, UTF_8))
                .orElse("");
    }
}
