package io.trialgate.adapters.anthropic;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Options;
import io.trialgate.support.provider.BaseUrl;
import io.trialgate.support.provider.Credentials;
import io.trialgate.support.provider.ErrorAdvice;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.Vendor;
import java.util.List;
import java.util.regex.Pattern;

/** Reads where requests go, with which key, and in which version of the protocol. */
final class Server {
    private static final Vendor ANTHROPIC = new Vendor(
            "Anthropic",
            "https://api.anthropic.com/v1",
            Pattern.compile("https://api\\.anthropic\\.com(:443)?"),
            "ANTHROPIC_BASE_URL",
            "/v1",
            List.of("ANTHROPIC_API_KEY"));

    private static final String PATH = "/messages";
    private static final String VERSION = "api_version";
    private static final String VERSION_HEADER = "anthropic-version";
    private static final String DEFAULT_VERSION = "2026-10-21";
    /** The last version that takes the {@link #SAMPLING} parameters. */
    private static final String SAMPLING_VERSION = "2023-06-01";

    private static final List<String> SAMPLING = List.of("temperature", "top_p", "top_k");
    private static final String SAMPLING_CURE =
            "remove it, or set api_version: " + SAMPLING_VERSION + " if the model takes it there";

    private Server() {}

    static ModelEndpoint read(Options options, Value parameters) {
        BaseUrl base = BaseUrl.read(options, ANTHROPIC, PATH);
        String version = options.parsed(VERSION, Server::version).orElse(DEFAULT_VERSION);
        options.describe(VERSION, Value.of(version));
        if (base.isVendors() && version.compareTo(SAMPLING_VERSION) > 0) {
            SAMPLING.stream()
                    .filter(key -> !parameters.get(key).isMissing())
                    .forEach(key -> options.problem(
                            "parameters",
                            "parameters: Anthropic refuses '" + key + "' in version " + version + "; "
                                    + SAMPLING_CURE));
        }
        Credentials credentials = Credentials.read(options, base, "x-api-key");
        if (credentials.hasHeader(VERSION_HEADER)) {
            options.problem("headers", "headers cannot set " + VERSION_HEADER + "; use api_version");
        }
        return new ModelEndpoint(base.resolve(PATH, ""), credentials.withHeader(VERSION_HEADER, version), new Advice());
    }

    private static String version(String text) {
        checkArgument(text.matches("\\d{4}-\\d\\d-\\d\\d"), "expected a date, such as %s", DEFAULT_VERSION);
        return text;
    }

    private static final class Advice implements ErrorAdvice {
        @Override
        public String forAddress() {
            return "check model, and base_url, which usually ends in /v1";
        }

        @Override
        public String forSetting(String clues, Value sent) {
            if (clues.contains(VERSION_HEADER)) {
                return "set api_version to one that the server knows, such as " + SAMPLING_VERSION;
            } else if (SAMPLING.stream().anyMatch(clues::contains)) {
                return SAMPLING_CURE;
            } else if (clues.contains("max_tokens")) {
                return "set max_tokens in parameters";
            } else if (!sent.at("/output_config/format").isMissing()
                    && clues.matches("(?s).*output.(config|format).*")) {
                return "change the schema or, if the model takes none, set parameters: {output_config: {format: null}}"
                        + " and no output_schema";
            }
            return ErrorAdvice.super.forSetting(clues, sent);
        }
    }
}
