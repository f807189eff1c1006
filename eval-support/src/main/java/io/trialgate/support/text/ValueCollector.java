package io.trialgate.support.text;

import com.samskivert.mustache.Mustache;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Looks a template's names up in values alone, so that it reaches no Java method. */
final class ValueCollector implements Mustache.Collector {
    @Override
    public @Nullable Iterator<?> toIterator(Object value) {
        if (!(value instanceof Value json)) {
            // The library gives an empty list for a section whose field is missing.
            return value instanceof List<?> list ? list.iterator() : null;
        }
        boolean falsy = json.isAbsent() || json.equals(Value.FALSE) || json.equals(Value.of(""));
        return falsy ? Collections.emptyIterator() : json.oneOrMany().iterator();
    }

    @Override
    public Mustache.VariableFetcher createFetcher(Object context, String name) {
        return (parent, key) -> {
            Value found = parent instanceof Value json ? Pointer.step(json, key) : Value.MISSING;
            return found.isMissing() ? com.samskivert.mustache.Template.NO_FETCHER_FOUND : found;
        };
    }

    @Override
    public <K, V> Map<K, V> createFetcherCache() {
        return new ConcurrentHashMap<>();
    }
}
