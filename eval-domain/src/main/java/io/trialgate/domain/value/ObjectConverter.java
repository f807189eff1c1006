package io.trialgate.domain.value;

import org.jspecify.annotations.Nullable;

/** Turns Java objects into values and back. The domain has no JSON library, so eval-support provides the one implementation. */
public interface ObjectConverter {
    /** Throws {@link IllegalArgumentException} if the object is no data. */
    Value toValue(Object object);

    /** Throws {@link IllegalArgumentException} if the value does not fit the type. */
    @Nullable
    Object fromValue(Value value, Class<?> type);
}
