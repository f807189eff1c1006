package io.trialgate.adapters.file.store;

import io.trialgate.ports.Options;
import io.trialgate.ports.Store;
import io.trialgate.ports.StoreProvider;

/** Provides the store in the folder that {@code location} names. */
public final class DirectoryStoreProvider implements StoreProvider {
    @Override
    public String type() {
        return "directory";
    }

    @Override
    public Store create(Options options) {
        return new DirectoryStore(options.required("location", options::path));
    }
}
