package io.trialgate.adapters.postgres;

import io.trialgate.ports.Options;
import io.trialgate.ports.Store;
import io.trialgate.ports.StoreProvider;
import java.time.Duration;

/** Provides the store at a {@code postgresql://} URI. Its password comes from the environment. */
public final class PostgresStoreProvider implements StoreProvider {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Override
    public String type() {
        return "postgresql";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Store create(Options options) {
        Address address =
                options.required("location", key -> options.parsed(key, uri -> Address.of(uri, options.variables())));
        return new PostgresStore(address, PATIENCE);
    }

    /** The same, for {@code postgres://}. */
    public static final class ShortScheme implements StoreProvider {
        private final StoreProvider full = new PostgresStoreProvider();

        @Override
        public String type() {
            return "postgres";
        }

        @Override
        public String version() {
            return full.version();
        }

        @Override
        public Store create(Options options) {
            return full.create(options);
        }
    }
}
