package io.trialgate.runtime.internal.release;

import io.trialgate.runtime.Promotion;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an approver asks for.
 *
 * @param accepted the cases whose critical failures are accepted, each as its id or as {@code suite/id}
 */
public record PromotionRequest(String approver, Promotion.@Nullable Overruling override, Set<String> accepted) {}
