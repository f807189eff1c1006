package io.trialgate.ports;

/**
 * Provides the store at a path. Its type is {@code directory}, and its one option is {@code location}. It is apart from
 * {@link StoreProvider} so that a user of a folder loads no class of any other store.
 */
public interface FolderStoreProvider extends Provider<Store> {}
