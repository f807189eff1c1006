package io.trialgate.adapters.file.store;

import io.trialgate.ports.FolderStoreProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.Store;

/** Provides the store in the folder that {@code location} names. */
public final class DirectoryStoreProvider implements FolderStoreProvider {
    @Override
    public String type() {
        return "directory";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Store create(Options options) {
        return new DirectoryStore(options.required("location", options::path));
    }
}
