package io.trialgate.domain.privacy;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.trialgate.domain.privacy.Secrets.Kind;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a credential that was written into settings, by its name or its form, so that it is refused and not stored. */
public final class InlineCredentials {
    /** The end of a name, less its punctuation. A tokenizer's {@code eos_token} and the like are no credentials. */
    private static final Pattern NAME = Pattern.compile("(?:auth|authorization|authentication|bearer|jwt|cookie|secret"
            + "|password|passwd|passphrase|credentials?|connectionstring"
            + "|(?:^|api|access|account|app|auth|authentication|client|functions|license|master|private|secret"
            + "|service|subscription|virtual)key|apikeys|accesskeyid"
            + "|(?<![be]os|pad|unk|sep|cls|mask|stop|start|end|special|image|max|per)token)$");

    private static final Pattern SCHEME = Pattern.compile("(?i)\\s*+(?:bearer|basic|token) ++[\\w.~+/=-]{8,}+\\s*+");
    private static final Pattern URL_PARAMETER = Pattern.compile("[?&;]([\\w-]{1,40}+)=[^&;\\s]");
    private static final Set<Kind> KEYS = EnumSet.of(Kind.API_KEY, Kind.TOKEN, Kind.PRIVATE_KEY);

    private InlineCredentials() {}

    /** Whether a header or a key of this name holds a credential. */
    public static boolean isName(String name) {
        return NAME.matcher(Ascii.toLowerCase(name).replaceAll("[^a-z]", "")).find();
    }

    /** Whether the text has the form of a credential, or holds one. Prose may name a password, as a test's prompt does. */
    public static boolean isIn(String text) {
        if (SCHEME.matcher(text).matches() || !Secrets.find(text, KEYS).isEmpty()) {
            return true;
        }
        return CharMatcher.whitespace().matchesNoneOf(text)
                && (!Secrets.find(text, EnumSet.of(Kind.PASSWORD)).isEmpty()
                        || URL_PARAMETER.matcher(text).results().anyMatch(parameter -> isName(parameter.group(1))));
    }

    /** The place of the first credential in the settings, at any depth. */
    public static Optional<Pointer> find(Value settings) {
        return places(settings, Pointer.ROOT, "").findFirst();
    }

    private static Stream<Pointer> places(Value value, Pointer place, String name) {
        if (value.isObject()) {
            // A bare "key" takes its meaning from its parent: a secret under "authentication", a column under
            // "filters".
            return value.fields().keySet().stream()
                    .flatMap(key -> places(value.get(key), place.child(key), key.equals("key") ? name + key : key));
        } else if (value.isList()) {
            return IntStream.range(0, value.items().size())
                    .boxed()
                    .flatMap(i -> places(value.get(i), place.child(i.toString()), name));
        }
        boolean written = (value.isText() || value.isNumber()) && !value.text().isBlank();
        return written && (isName(name) || isIn(value.text())) ? Stream.of(place) : Stream.empty();
    }
}
