package io.trialgate.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.primitives.Ints;
import io.trialgate.domain.value.Value;
import io.trialgate.pages.Links;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;

/**
 * A request that was admitted.
 *
 * @param parameters the named steps of its route, such as {@code run} in {@code /runs/{run}}, and then its query
 * @param body the JSON that was posted; missing for a GET
 */
record Request(Links links, ImmutableListMultimap<String, String> parameters, Value body) {
    static Request of(Links links, Map<String, String> steps, String rawQuery, Value body) {
        ImmutableListMultimap.Builder<String, String> parameters = ImmutableListMultimap.builder();
        steps.forEach((name, raw) -> parameters.put(name, URLDecoder.decode(raw.replace("+", "%2B"), UTF_8)));
        for (String pair : Splitter.on('&').omitEmptyStrings().split(rawQuery)) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(pair);
            parameters.put(
                    URLDecoder.decode(parts.get(0), UTF_8),
                    parts.size() == 1 ? "" : URLDecoder.decode(parts.get(1), UTF_8));
        }
        return new Request(links, parameters.build(), body);
    }

    /** A parameter's first value; empty if it has none. */
    String get(String name) {
        return all(name).stream().findFirst().orElse("");
    }

    List<String> all(String name) {
        return parameters.get(name);
    }

    /** A parameter that counts from 1, such as a page's number. It is 1 if it was left out. */
    int number(String name) {
        Integer number = Ints.tryParse(get(name).isEmpty() ? "1" : get(name));
        if (number == null || number < 1) {
            throw new IllegalArgumentException("'" + name + "' must be a whole number, from 1");
        }
        return number;
    }
}
