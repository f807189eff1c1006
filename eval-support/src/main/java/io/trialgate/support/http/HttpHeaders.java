package io.trialgate.support.http;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.privacy.InlineCredentials;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Options;
import io.trialgate.ports.Scalars;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the options that become headers. No message repeats a header's value. */
public final class HttpHeaders {
    private static final String PLAIN = "headers";
    private static final String SECRET = "headers_env";
    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Set<String> AUTOMATIC = Set.of("content-length", "transfer-encoding", "upgrade");

    private HttpHeaders() {}

    /**
     * Reads {@code headers} (names and values) and {@code headers_env} (names and variables).
     *
     * @return a map that can be added to, and that ignores the case of names
     */
    public static Map<String, String> read(Options options) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String key : List.of(PLAIN, SECRET)) {
            Spec block = options.spec(key);
            if (options.has(key) && !block.value().isObject()) {
                throw options.refuse(
                        key,
                        key + ": expected header names, each with its "
                                + (key.equals(PLAIN) ? "value" : "variable, such as {X-Api-Key: MY_KEY}"));
            }
            for (String name : block.value().fields().keySet()) {
                try {
                    String text = Scalars.text(block.get(name));
                    String value = key.equals(PLAIN) ? plain(name, text) : secret(options, key, text);
                    checkArgument(headers.put(name(name), value) == null, "%s is given twice", name);
                } catch (IllegalArgumentException e) {
                    throw options.refuse(key, key + ": " + e.getMessage());
                }
            }
        }
        return headers;
    }

    /** Returns the name, or throws an {@link IllegalArgumentException} if no such header can be set. */
    public static String name(String name) {
        checkArgument(NAME.matcher(name).matches(), "a header's name has no spaces, colons or brackets");
        checkArgument(!AUTOMATIC.contains(name.toLowerCase(Locale.ROOT)), "%s cannot be set", name);
        return name;
    }

    /** The secret in a variable, less outer white space. If it is not set, that is a {@link Options#lack}. */
    public static String secret(Options options, String key, String variable) {
        // What does not look like a variable's name may be the secret itself.
        boolean showable = variable.matches("[A-Z_][A-Z0-9_]*");
        String subject = key + ": the variable" + (showable ? " " + variable : "");
        String value = options.variables().secret(variable).orElse("").strip();
        if (value.isEmpty() && !showable) {
            throw options.refuse(
                    key, subject + " is not set; write a variable's name here, and export the secret in it");
        } else if (value.isEmpty()) {
            options.lack(key, subject + " is not set; export it");
        } else if (!isSendable(value)) {
            throw options.refuse(key, subject + " holds a line break or another character that a header cannot carry");
        }
        return value;
    }

    private static String plain(String name, String value) {
        checkArgument(
                !InlineCredentials.isName(name) && !InlineCredentials.isIn(value),
                "%s is a secret, and would be stored; name its variable in headers_env",
                name);
        checkArgument(isSendable(value.strip()), "%s can only hold ASCII on one line", name);
        return value.strip();
    }

    private static boolean isSendable(String value) {
        return CharMatcher.inRange(' ', '~').matchesAllOf(value);
    }
}
