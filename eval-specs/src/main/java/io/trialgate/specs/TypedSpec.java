package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.time.Duration;
import java.util.function.Function;

/**
 * A spec whose options are methods. It is immutable: each method returns a changed copy, which equals the spec that
 * {@link #with} would give. Values are checked when the eval is built.
 *
 * @param <S> the subclass, so that options can be set in any order
 */
public abstract class TypedSpec<S extends TypedSpec<S>> extends Spec {
    private final Function<Spec, S> constructor;

    /** Takes the keys that are set so far, and the subclass's constructor. */
    protected TypedSpec(Spec keys, Function<Spec, S> constructor) {
        super(keys);
        this.constructor = constructor;
    }

    /** Sets any key by its name in an eval file. */
    @Override
    public final S with(String key, Object field) {
        return constructor.apply(super.with(key, field));
    }

    /** Sets one entry of the object at a key. */
    protected final S withEntry(String key, String name, Object entry) {
        return with(key, get(key).with(name, entry));
    }

    /** Adds an item to the list at a key. */
    protected final S withItem(String key, Object item) {
        return with(key, get(key).plus(item));
    }

    /** Sets a key to a time with its unit. */
    protected final S withTime(String key, Duration time) {
        return with(key, time.toMillis() + "ms");
    }
}
