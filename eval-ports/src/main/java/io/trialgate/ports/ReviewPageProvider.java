package io.trialgate.ports;

/** Provides a review page; the one named {@code browser} is served on loopback. It is given no options. */
public interface ReviewPageProvider extends Provider<ReviewPage> {}
