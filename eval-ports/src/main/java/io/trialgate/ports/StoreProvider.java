package io.trialgate.ports;

/** Provides stores for one URI scheme, or {@code directory} for a path. Its one option is {@code location}. */
public interface StoreProvider extends Provider<Store> {}
