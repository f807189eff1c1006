package io.trialgate.ports;

import java.util.List;

/** Provides the reporter for one format, which is its {@link #type}. It is given no options. */
public interface ReporterProvider extends Provider<Reporter> {
    /** The file name extensions that imply this format, in lower case and with no dot. By default, its type. */
    default List<String> extensions() {
        return List.of(type());
    }
}
