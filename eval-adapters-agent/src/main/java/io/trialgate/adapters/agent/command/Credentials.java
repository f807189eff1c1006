package io.trialgate.adapters.agent.command;

import io.trialgate.domain.privacy.InlineCredentials;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.privacy.Secrets.Kind;
import io.trialgate.ports.EnvironmentVariables;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells credentials from settings among a program's arguments and variables. */
final class Credentials {
    private static final Set<Kind> KINDS = EnumSet.of(Kind.API_KEY, Kind.TOKEN, Kind.PRIVATE_KEY, Kind.PASSWORD);
    private static final Pattern VARIABLE = Pattern.compile("(?i)(?:.*_)?(?:KEYS?|PASS|PWD|PAT)|.*SECRET.*");
    private static final Pattern WORD = Pattern.compile("[^\\s\"';]++");
    private static final Pattern OPTION_OR_VARIABLE = Pattern.compile("-[\\w.-]++|[A-Z][A-Z\\d_]*+");
    private static final Pattern PASSWORD_OPTION = Pattern.compile("(?i)(?!--no-).*pass(?:word|wd|phrase)");
    /** Says where a credential is: a variable, a file, a placeholder, or nothing but the next option. */
    private static final Pattern REFERENCE =
            Pattern.compile("[-$<{@/~].*|\\.{1,2}/.*|[A-Z]+(?:_[A-Z\\d]+)+|(?:env|file):.*|.*\\.[a-z]{2,4}");
    /** Matches values such as {@code 1}, {@code v2} and {@code support_v2}. */
    private static final Pattern PLAIN_SETTING =
            Pattern.compile("(?i:true|false|on|off|yes|no)|\\d|(?:[a-z]{1,12}[_.-]){0,3}v\\d{1,3}");
    /** Matches values that are random enough to be secrets, unlike the "none" or "oauth2" that --auth may take. */
    private static final Pattern RANDOM = Pattern.compile("(?=.*\\d)(?=.*[A-Za-z]).{10,}|.{24,}");

    private static final Pattern USER_AND_PASSWORD = Pattern.compile("[\\w.@-]++:(?!\\$|\\d++$).{6,}");
    private static final int MIN_KNOWN_LENGTH = 12;

    private Credentials() {}

    /** A name such as PROMPT_KEY or TWO_PASS may be a setting's, so there the value decides. */
    static boolean isVariable(String name, String value) {
        return InlineCredentials.isName(name)
                || (VARIABLE.matcher(name).matches()
                        && !PLAIN_SETTING.matcher(value).matches());
    }

    /** A setting without any credential in it, such as the password of a database's address. */
    static String removedFrom(String value) {
        StringBuilder rest = new StringBuilder();
        int from = 0;
        for (Secrets.Match match : Secrets.find(value, KINDS)) {
            rest.append(value, from, Math.max(from, match.start()));
            from = Math.max(from, match.end());
        }
        return rest.append(value, from, value.length()).toString();
    }

    /** The index of the first argument that holds a credential: by its form, its option, or a variable that has the same value. */
    static OptionalInt among(List<String> arguments, EnvironmentVariables variables) {
        List<String> known = variables.names().stream()
                .filter(name -> InlineCredentials.isName(name) || name.endsWith("_KEY"))
                .flatMap(name -> variables.plain(name).stream())
                .filter(value -> value.length() >= MIN_KNOWN_LENGTH && isSecret("--token", value))
                .toList();
        String before = "";
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (known.stream().anyMatch(argument::contains) || hasForm(argument)) {
                return OptionalInt.of(i);
            }
            for (String word :
                    WORD.matcher(argument).results().map(MatchResult::group).toList()) {
                int equals = word.indexOf('=');
                if (hasForm(word)
                        || (before.startsWith("-") && isSecret(before, word))
                        || (equals > 0 && isSecret(word.substring(0, equals), word.substring(equals + 1)))) {
                    return OptionalInt.of(i);
                }
                before = word;
            }
        }
        return OptionalInt.empty();
    }

    /** An assignment of a shell's variable, as in {@code ?key=$KEY}, holds no credential itself. */
    private static boolean hasForm(String text) {
        return InlineCredentials.isIn(text.replaceAll("[\\w-]{1,40}+=\\$", ""));
    }

    private static boolean isSecret(String name, String value) {
        if (name.equals("-u") || name.equals("--user")) {
            return USER_AND_PASSWORD.matcher(value).matches();
        }
        return OPTION_OR_VARIABLE.matcher(name).matches()
                && (InlineCredentials.isName(name) || name.endsWith("_KEY"))
                && !value.isEmpty()
                && !REFERENCE.matcher(value).matches()
                && (PASSWORD_OPTION.matcher(name).matches()
                        || RANDOM.matcher(value).matches());
    }
}
