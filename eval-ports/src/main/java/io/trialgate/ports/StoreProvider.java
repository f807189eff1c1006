package io.trialgate.ports;

/** Provides stores for one URI scheme. Its one option is {@code location}. */
public interface StoreProvider extends Provider<Store> {}
