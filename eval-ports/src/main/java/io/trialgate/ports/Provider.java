package io.trialgate.ports;

/**
 * Builds one type of adapter from its options. Implement one of the subtypes, with a public constructor that takes no
 * arguments, and list it in {@code META-INF/services} under that subtype's name.
 *
 * <p>Every provider is constructed at start-up, so leave heavy classes to {@link #create}.
 */
public interface Provider<T> {
    /** The name that selects it, such as {@code regex}. Two providers of one port cannot share a name. */
    String type();

    /** The adapter's version. Providers of graders, targets and models must state theirs, as it is in the manifest. */
    default String version() {
        return "1";
    }

    /**
     * Reads every option that the adapter takes, and reports mistakes through {@code options}. It calls no server and
     * starts no program, since an eval is also loaded only to be checked. It may be called from any thread.
     */
    T create(Options options);
}
