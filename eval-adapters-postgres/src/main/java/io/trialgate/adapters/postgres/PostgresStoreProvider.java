package io.trialgate.adapters.postgres;

import io.trialgate.ports.Options;
import io.trialgate.ports.Store;
import io.trialgate.ports.StoreProvider;
import java.time.Duration;

/** Provides the store at a {@code postgresql://} URI. Its password comes from the environment. */
public class PostgresStoreProvider implements StoreProvider {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @Override
    public String type() {
        return "postgresql";
    }

    @Override
    public Store create(Options options) {
        Address address =
                options.required("location", key -> options.parsed(key, uri -> Address.of(uri, options.variables())));
        return new PostgresStore(address, TIMEOUT);
    }

    /** The same store, at a {@code postgres://} URI. */
    public static final class ShortScheme extends PostgresStoreProvider {
        @Override
        public String type() {
            return "postgres";
        }
    }
}
