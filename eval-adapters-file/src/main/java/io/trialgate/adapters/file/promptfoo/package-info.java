/** Converts a promptfoo configuration into an eval. It follows the behaviour of promptfoo 0.121. */
@NullMarked
package io.trialgate.adapters.file.promptfoo;

import org.jspecify.annotations.NullMarked;
