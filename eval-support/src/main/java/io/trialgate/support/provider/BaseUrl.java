package io.trialgate.support.provider;

import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The option {@code base_url}, which the paths of a protocol's calls are added to. */
public final class BaseUrl {
    private static final String KEY = "base_url";

    private final Vendor vendor;
    private final Pattern callPaths;
    private final HttpAddress address;
    private final String pastedPath;

    private BaseUrl(Vendor vendor, Pattern callPaths, HttpAddress given) {
        this.vendor = vendor;
        this.callPaths = callPaths;
        String path = trimmedPath(given);
        Matcher call = callPaths.matcher(path);
        pastedPath = call.find() ? call.group() : "";
        address = given.at(path.substring(0, path.length() - pastedPath.length()), given.query());
    }

    /**
     * Reads the option, or else the vendor's variable, or else takes the vendor's own URL. The result goes into the
     * manifest.
     *
     * @param callPaths a regular expression for the paths of the protocol's calls, such as {@code /messages}. Consoles
     *     show the whole URL of a call, and people paste it, so such an ending is taken off
     */
    public static BaseUrl read(Options options, Vendor vendor, String callPaths) {
        options.requireTrusted("name an endpoint");
        HttpAddress given = options.has(KEY)
                ? options.required(KEY, key -> options.parsed(key, HttpAddress::parse))
                : byDefault(options, vendor);
        BaseUrl base = new BaseUrl(vendor, Pattern.compile("(?:" + callPaths + ")$"), given);
        options.describe(KEY, base.address.description());
        return base;
    }

    private static HttpAddress byDefault(Options options, Vendor vendor) {
        try {
            HttpAddress url = HttpAddress.parse(
                    options.variables().plain(vendor.baseUrlVariable()).orElse(vendor.baseUrl()));
            String path = trimmedPath(url);
            return (path + "/").contains(vendor.pathAfterVariable() + "/")
                    ? url
                    : url.at(path + vendor.pathAfterVariable(), url.query());
        } catch (IllegalArgumentException e) {
            throw options.refuse(KEY, "the variable " + vendor.baseUrlVariable() + ": " + e.getMessage());
        }
    }

    private static String trimmedPath(HttpAddress url) {
        return url.path().replaceFirst("/+$", "");
    }

    public HttpAddress address() {
        return address;
    }

    /** The path of a call that was taken off the URL; empty if there was none. */
    public String pastedPath() {
        return pastedPath;
    }

    /** True if it is one of the vendor's own servers. */
    public boolean isVendors() {
        return vendor.origins().matcher(address.origin()).matches();
    }

    /** The address of a call. Its path and query, both already encoded and perhaps empty, follow this URL's own. */
    public HttpAddress resolve(String path, String query) {
        String separator = address.query().isEmpty() || query.isEmpty() ? "" : "&";
        return address.at(address.path() + path, address.query() + separator + query);
    }

    Vendor vendor() {
        return vendor;
    }

    /** True if the vendor's usual key may be sent here: to the vendor, or where the environment itself points. */
    boolean takesDefaultKey(Options options) {
        return isVendors()
                || new BaseUrl(vendor, callPaths, byDefault(options, vendor))
                        .address
                        .description()
                        .equals(address.description());
    }
}
