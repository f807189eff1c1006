package io.trialgate.support.provider;

import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpHeaders;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The headers of every request to a model, with its key among them. */
public final class Credentials {
    private static final String KEY_ENV = "api_key_env";

    private final Map<String, String> headers;
    private final String cure;

    private Credentials(Map<String, String> headers, String cure) {
        this.headers = headers;
        this.cure = cure;
    }

    /**
     * Reads {@code api_key_env}, {@code api_key_header}, {@code headers} and {@code headers_env}. The vendor's usual
     * variable is used only for the vendor's own servers, and for the one that its base URL variable names.
     *
     * @param usualHeader where the protocol expects the key. In {@code Authorization}, it is sent as a bearer token
     */
    public static Credentials read(Options options, BaseUrl base, String usualHeader) {
        Map<String, String> headers = HttpHeaders.read(options);
        String header = options.parsed("api_key_header", HttpHeaders::name).orElse(usualHeader);
        Optional<String> variable = keyVariable(options, base, headers.containsKey(header));
        variable.map(name -> HttpHeaders.secret(options, KEY_ENV, name))
                .ifPresent(
                        key -> headers.put(header, header.equalsIgnoreCase("Authorization") ? "Bearer " + key : key));
        return new Credentials(
                headers,
                variable.map(name -> "check the key in " + name)
                        .orElse("name the variable that holds the key in api_key_env, or check headers_env"));
    }

    private static Optional<String> keyVariable(Options options, BaseUrl base, boolean hasKeyHeader) {
        Optional<String> named = options.optionalText(KEY_ENV);
        if (named.isPresent() && hasKeyHeader) {
            throw options.refuse(KEY_ENV, "api_key_env and headers_env set the same header; remove one");
        } else if (named.isPresent() || hasKeyHeader) {
            return named;
        }
        Vendor vendor = base.vendor();
        Optional<String> usual = vendor.keyVariables().stream()
                .filter(name -> options.variables().plain(name).isPresent())
                .findFirst();
        if (usual.isEmpty() && base.isVendors()) {
            options.lack(
                    KEY_ENV,
                    vendor.name() + " needs a key; export "
                            + vendor.keyVariables().get(0) + ", name another variable in api_key_env, or set base_url");
        }
        return usual.filter(name -> base.takesDefaultKey(options));
    }

    /** True if the options set this header. */
    public boolean hasHeader(String name) {
        return headers.containsKey(name);
    }

    /** A copy with a header that the protocol requires. */
    public Credentials withHeader(String name, String value) {
        Map<String, String> more = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        more.putAll(headers);
        more.put(name, value);
        return new Credentials(more, cure);
    }

    Map<String, String> headers() {
        return headers;
    }

    /** What to do if the key is refused. */
    String cure() {
        return cure;
    }
}
