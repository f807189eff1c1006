package io.trialgate.ports;

/**
 * Provides stores for the URI scheme that is its type. The type {@code directory} serves paths instead. Its one option
 * is {@code location}.
 */
public interface StoreProvider extends Provider<Store> {}
