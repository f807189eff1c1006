package io.trialgate.adapters.gemini;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Options;
import io.trialgate.support.provider.BaseUrl;
import io.trialgate.support.provider.Credentials;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.Vendor;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where the requests for one model go, and with which key.
 *
 * @param model the model's full name, such as {@code models/gemini-2.5-flash}
 */
record Server(BaseUrl base, String model, Credentials credentials) {
    private static final String VERSION = "/v1beta";
    private static final String MODELS = "models/";
    private static final Vendor GOOGLE = new Vendor(
            "Gemini",
            "https://generativelanguage.googleapis.com" + VERSION,
            Pattern.compile("https://generativelanguage\\.googleapis\\.com(:443)?"),
            "GOOGLE_GEMINI_BASE_URL",
            VERSION,
            List.of("GEMINI_API_KEY", "GOOGLE_API_KEY"));
    private static final Pattern NAME = Pattern.compile("\\w[\\w.@-]*+(/\\w[\\w.@-]*+)*+");
    private static final Pattern OWN_QUERY = Pattern.compile("(^|&)(key|access_token|alt)=");

    static Server read(Options options) {
        BaseUrl base = BaseUrl.read(options, GOOGLE, "/models(/[^/]*)?");
        if (OWN_QUERY.matcher(base.address().query()).find()) {
            throw options.refuse(
                    "base_url",
                    "base_url cannot hold 'key', 'access_token' or 'alt'; end it before /models, and name the key's"
                            + " variable in api_key_env");
        }
        String model = options.required("model", key -> options.parsed(key, Server::shortName));
        options.describe("model", Value.of(model));
        return new Server(
                base,
                model.startsWith("tunedModels/") ? model : MODELS + model,
                Credentials.read(options, base, "x-goog-api-key"));
    }

    /** The address of one of the model's methods, such as {@code generateContent}. The query may be empty. */
    ModelEndpoint endpoint(String method, String query) {
        return new ModelEndpoint(
                base.resolve("/" + model + ":" + method, query),
                credentials,
                () -> "check model, and base_url, which usually ends in " + VERSION);
    }

    /** The name becomes a part of a URL's path, so it may hold nothing that would change that. */
    private static String shortName(String written) {
        checkArgument(NAME.matcher(written).matches(), "expected a name such as gemini-2.5-flash");
        return written.startsWith(MODELS) ? written.substring(MODELS.length()) : written;
    }
}
