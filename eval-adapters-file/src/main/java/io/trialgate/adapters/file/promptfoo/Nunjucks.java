package io.trialgate.adapters.file.promptfoo;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problem;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the part of Nunjucks that Mustache has too: variables, their fields and comments. */
final class Nunjucks {
    private static final Pattern OPENING = Pattern.compile("\\{[{%#]");
    private static final Pattern VARIABLE = Pattern.compile(
            "\\{\\{\\s*+([\\p{L}_][\\p{L}\\w]*+(?:\\.[\\p{L}\\w]++|\\[\\d++])*+)\\s*+(?:\\|\\s*+safe\\s*+)?}}");
    private static final Pattern MUSTACHE = Pattern.compile("\\{\\{([^{}]++)}}");
    /** Names to which Nunjucks or promptfoo give a value of their own. */
    private static final Pattern RESERVED = Pattern.compile("(?:env\\..*|_conversation.*|true|false|none|null)");

    private Nunjucks() {}

    /** The same template in Mustache. */
    static String toMustache(Spec template) {
        String text = template.text();
        StringBuilder result = new StringBuilder();
        Matcher opening = OPENING.matcher(text);
        Matcher variable = VARIABLE.matcher(text);
        int end = 0;
        while (opening.find(end)) {
            int start = opening.start();
            result.append(text, end, start);
            if (opening.group().equals("{#") && text.indexOf("#}", start) > 0) {
                end = text.indexOf("#}", start) + 2;
            } else if (variable.region(start, text.length()).lookingAt()
                    && !RESERVED.matcher(variable.group(1)).matches()) {
                result.append("{{")
                        .append(variable.group(1).replace('[', '.').replace("]", ""))
                        .append("}}");
                end = variable.end();
            } else {
                throw unsupportedTag(template, start);
            }
        }
        return result.append(text, end, text.length()).toString();
    }

    /** The same, for each text at any depth. */
    static Value allToMustache(Spec templates) {
        return templates.value().mapTexts(text -> toMustache(Spec.of(Value.of(text), templates.location())));
    }

    private static Unsupported unsupportedTag(Spec template, int start) {
        String text = template.text();
        String tag = text.substring(start).lines().findFirst().orElse("").replaceFirst("(}}|%}).*", "$1");
        Location place = template.location();
        // Only a text file's lines are those of its text; YAML folds and escapes them.
        boolean countable = !place.source().matches("(?i).*\\.(ya?ml|jsonl?|csv|xlsx)");
        int below = countable ? CharMatcher.is('\n').countIn(text.substring(0, start)) : 0;
        return new Unsupported(new Problem(
                new Location(place.source(), place.line() + below),
                "the template has " + tag + ", and only plain variables are carried over"));
    }

    /** The variables of a converted template, with their fields, as in {@code user.name}. */
    static List<String> variables(String mustache) {
        return MUSTACHE.matcher(mustache).results().map(found -> found.group(1)).toList();
    }

    static Value find(String variable, Value variables) {
        return new Pointer(Splitter.on('.').splitToList(variable)).find(variables);
    }

    /** Fills a converted template in. As in Nunjucks, a variable that is not there is empty. */
    static String render(String mustache, Value variables) {
        return render(mustache, variables, value -> new Task(value).text());
    }

    static String render(String mustache, Value variables, Function<Value, String> asText) {
        return MUSTACHE.matcher(mustache).replaceAll(tag -> {
            Value value = find(tag.group(1), variables);
            return value.isAbsent() ? "" : Matcher.quoteReplacement(asText.apply(value));
        });
    }

    /** The value, provided that it is the same for every case. */
    static Value constant(Spec setting) {
        return setting.value().mapTexts(text -> {
            if (text.contains("{{") || text.contains("{%")) {
                throw new Unsupported(setting, "a template is not carried over here: " + text);
            }
            return text;
        });
    }
}
