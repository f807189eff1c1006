/**
 * What adapters for hosted models share. An adapter reads its {@link io.trialgate.support.provider.BaseUrl} and {@link
 * io.trialgate.support.provider.ModelOptions}, sends JSON to a {@link io.trialgate.support.provider.ModelEndpoint}, and
 * reads what comes back into a {@link io.trialgate.support.provider.ReplyBuilder}.
 */
@NullMarked
package io.trialgate.support.provider;

import org.jspecify.annotations.NullMarked;
