/** Models behind Anthropic's Messages protocol, at Anthropic and at compatible servers. */
@NullMarked
package io.trialgate.adapters.anthropic;

import org.jspecify.annotations.NullMarked;
