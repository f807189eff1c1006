package io.trialgate.domain.value;

import java.util.Optional;
import java.util.ServiceLoader;

/** Finds the {@link ObjectConverter} when the first object needs it, since it is slow to start. */
final class Converters {
    private static final Optional<ObjectConverter> INSTALLED = ServiceLoader.load(
                    ObjectConverter.class, ObjectConverter.class.getClassLoader())
            .findFirst();

    private Converters() {}

    static ObjectConverter installed() {
        return INSTALLED.orElseThrow(() ->
                new IllegalArgumentException("Java objects as data need io.trialgate:eval-support on the class path"));
    }
}
