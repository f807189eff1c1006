package io.trialgate.adapters.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpAddress;
import io.trialgate.support.http.HttpEndpoint;
import io.trialgate.support.http.HttpHeaders;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where requests go, and with which key.
 *
 * @param storesRequests whether it may keep requests unless told not to
 * @param keyCure what to do if the key is refused
 */
record Server(HttpAddress address, HttpEndpoint endpoint, Api api, boolean storesRequests, String keyCure) {
    private static final String BASE_URL = "base_url";
    private static final String KEY_ENV = "api_key_env";
    private static final String DEFAULT_KEY = "OPENAI_API_KEY";
    private static final String AUTHORIZATION = "Authorization";
    private static final Pattern OPENAI = Pattern.compile("https://([a-z]+\\.)?api\\.openai\\.com(:443)?");
    private static final Pattern AZURE =
            Pattern.compile("https://.+\\.(openai|services\\.ai|cognitiveservices)\\.azure\\.(com|us|cn)(:443)?");

    static Server read(Options options) {
        HttpAddress given = options.has(BASE_URL)
                ? options.required(BASE_URL, key -> options.parsed(key, HttpAddress::parse))
                : defaultBase(options);
        HttpAddress base = base(given);
        boolean openAi = OPENAI.matcher(base.origin()).matches();
        Api api = options.choice("api", apiInPath(given).orElse(openAi ? Api.RESPONSES : Api.CHAT));
        options.describe(BASE_URL, base.description());
        options.describe("api", Value.of(Words.of(api)));

        HttpAddress address = base.at(base.path() + api.path(), query(options, base));
        boolean deployment =
                base.path().contains("/openai/deployments/") || address.query().contains("api-version=");
        Map<String, String> headers = HttpHeaders.read(options);
        String header =
                options.parsed("api_key_header", HttpHeaders::name).orElse(deployment ? "api-key" : AUTHORIZATION);
        Optional<String> variable = keyVariable(options, base, headers.containsKey(header));
        variable.map(name -> HttpHeaders.secret(options, KEY_ENV, name))
                .ifPresent(key -> headers.put(header, header.equalsIgnoreCase(AUTHORIZATION) ? "Bearer " + key : key));
        return new Server(
                address,
                new HttpEndpoint(address, headers),
                api,
                openAi
                        || deployment
                        || api == Api.RESPONSES
                        || AZURE.matcher(base.origin()).matches(),
                variable.map(name -> "check the key in " + name)
                        .orElse("name the variable that holds the key in api_key_env, or check headers_env"));
    }

    private static Optional<String> keyVariable(Options options, HttpAddress base, boolean hasKeyHeader) {
        Optional<String> named = options.optionalText(KEY_ENV);
        if (named.isPresent() && hasKeyHeader) {
            throw options.refuse(KEY_ENV, "api_key_env and headers_env set the same header; remove one");
        } else if (named.isPresent() || hasKeyHeader) {
            return named;
        }
        boolean openAi = OPENAI.matcher(base.origin()).matches();
        if (options.variables().plain(DEFAULT_KEY).isPresent()) {
            boolean entitled =
                    openAi || base(defaultBase(options)).description().equals(base.description());
            return entitled ? Optional.of(DEFAULT_KEY) : Optional.empty();
        } else if (openAi) {
            options.lack(
                    KEY_ENV,
                    "OpenAI needs a key; export OPENAI_API_KEY, name another variable in api_key_env, or set base_url");
        }
        return Optional.empty();
    }

    private static HttpAddress defaultBase(Options options) {
        try {
            return HttpAddress.parse(
                    options.variables().plain("OPENAI_BASE_URL").orElse("https://api.openai.com/v1"));
        } catch (IllegalArgumentException e) {
            throw options.refuse(BASE_URL, "the variable OPENAI_BASE_URL: " + e.getMessage());
        }
    }

    /** Consoles show the whole URL of a call, and people paste it. */
    private static Optional<Api> apiInPath(HttpAddress url) {
        return Stream.of(Api.values())
                .filter(api -> trimmedPath(url).endsWith(api.path()))
                .findFirst();
    }

    private static HttpAddress base(HttpAddress url) {
        String path = trimmedPath(url);
        int suffix = apiInPath(url).map(api -> api.path().length()).orElse(0);
        return url.at(path.substring(0, path.length() - suffix), url.query());
    }

    private static String trimmedPath(HttpAddress url) {
        return url.path().replaceFirst("/+$", "");
    }

    private static String query(Options options, HttpAddress base) {
        Optional<String> version = options.optionalText("api_version");
        if (version.isEmpty()) {
            return base.query();
        } else if (base.query().contains("api-version=")) {
            throw options.refuse("api_version", "base_url has an api-version too; remove one");
        }
        return base.query() + (base.query().isEmpty() ? "" : "&") + "api-version="
                + URLEncoder.encode(version.get(), UTF_8);
    }
}
