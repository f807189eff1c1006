package io.trialgate.runtime.internal.check;

import com.google.common.cache.CacheBuilder;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.store.CaseRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for credentials in every field of every case, retired ones too, and in the state that each fixture opens to. */
final class SecretSearch implements Inspection {
    private static final int MAX_REMEMBERED = 10_000;

    private final CheckContext context;
    private final @Nullable Environment environment;
    private final Set<String> suitesSearched = ConcurrentHashMap.newKeySet();
    private final Map<String, Optional<Match>> byDigest = CacheBuilder.newBuilder()
            .maximumSize(MAX_REMEMBERED)
            .<String, Optional<Match>>build()
            .asMap();

    private record Match(String detail, String excerpt) {}

    SecretSearch(CheckContext context) {
        this.context = context;
        Environment used = context.eval().loadedTools().environment();
        this.environment = used != null && used.showsState() ? used : null;
    }

    @Override
    public void inspect(InspectedCase inspected) throws InterruptedException {
        Value fixture = inspected.testCase().setup().fixture();
        Optional<Match> inFixture = Optional.empty();
        if (environment != null && !fixture.isMissing()) {
            inFixture = search(environment, fixture);
            inFixture.ifPresent(seen -> report(inspected.subject(), seen));
        } else if (environment != null && suitesSearched.add(inspected.suite().name())) {
            search(environment, fixture).ifPresent(seen -> report(FindingSubject.of(inspected.suite()), seen));
        }
        search(inspected, inFixture.isEmpty());
    }

    @Override
    public void inspectRetired(InspectedCase inspected) {
        search(inspected, true);
    }

    private void search(InspectedCase inspected, boolean withFixture) {
        List<String> places = new ArrayList<>();
        CaseRows.flat(inspected.testCase()).fields().forEach((field, value) -> {
            if (withFixture || !field.equals("fixture")) {
                context.credentials().in(value).ifPresent(kind -> places.add(kind + " in its " + field));
            }
        });
        if (!places.isEmpty()) {
            context.found(Check.SECRET_IN_CASE, inspected.subject(), String.join(", ", places));
        }
    }

    private void report(FindingSubject subject, Match seen) {
        context.found(Check.SECRET_IN_FIXTURE, subject, seen.detail(), seen.excerpt());
    }

    private Optional<Match> search(Environment environment, Value fixture) throws InterruptedException {
        String digest = context.trialContext().get(() -> environment.identify(fixture));
        Optional<Match> known = byDigest.get(digest);
        if (known != null) {
            return known;
        }
        Optional<Match> seen;
        try {
            seen = search(context.trialContext().call(() -> {
                try (Environment.Instance instance = environment.open(fixture)) {
                    return instance.state();
                }
            }));
        } catch (Failure | RuntimeException e) {
            seen = Optional.of(new Match("its fixture could not be searched", String.valueOf(e.getMessage())));
        }
        byDigest.put(digest, seen);
        return seen;
    }

    private Optional<Match> search(Value state) {
        Credentials credentials = context.credentials();
        return credentials
                .in(state)
                .map(kind -> new Match(
                        kind + " in its fixture",
                        state.fields().entrySet().stream()
                                .filter(part -> credentials.in(part.getValue()).isPresent())
                                .map(part -> "in " + part.getKey())
                                .collect(Collectors.joining(", "))));
    }
}
