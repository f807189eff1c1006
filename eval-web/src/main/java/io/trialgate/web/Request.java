package io.trialgate.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.trialgate.domain.value.Value;
import io.trialgate.pages.Links;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.Run;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A request that was admitted.
 *
 * @param steps the named steps of its route, such as {@code run} in {@code /runs/{run}}
 * @param body the JSON that was posted; missing for a GET
 */
record Request(Links links, Map<String, String> steps, ImmutableListMultimap<String, String> query, Value body) {
    static Request of(Links links, Map<String, String> rawSteps, String rawQuery, Value body) {
        ImmutableListMultimap.Builder<String, String> parameters = ImmutableListMultimap.builder();
        for (String pair : Splitter.on('&').omitEmptyStrings().split(rawQuery)) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(pair);
            parameters.put(
                    URLDecoder.decode(parts.get(0), UTF_8),
                    parts.size() == 1 ? "" : URLDecoder.decode(parts.get(1), UTF_8));
        }
        Map<String, String> steps =
                Map.copyOf(Maps.transformValues(rawSteps, raw -> URLDecoder.decode(raw.replace("+", "%2B"), UTF_8)));
        return new Request(links, steps, parameters.build(), body);
    }

    /** A named step, or else the query's first value with this name; empty if there is neither. */
    String get(String name) {
        return steps.getOrDefault(name, all(name).stream().findFirst().orElse(""));
    }

    List<String> all(String name) {
        return query.get(name);
    }

    /** The address of this view with one parameter changed, or removed if the value is empty. The page number is not kept. */
    String queryWith(String name, String value) {
        Stream<String> kept = query.entries().stream()
                .filter(each -> !each.getKey().equals(name) && !each.getKey().equals("page"))
                .flatMap(each -> Stream.of(each.getKey(), each.getValue()));
        String changed = Links.query(Stream.concat(kept, Stream.of(name, value)).toArray(String[]::new));
        return changed.isEmpty() ? "?" : changed;
    }

    /** The run that the path names. */
    Run run(Queries queries) {
        return queries.run(get("run")).orElseThrow(() -> NotFoundException.ofRun(get("run")));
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
