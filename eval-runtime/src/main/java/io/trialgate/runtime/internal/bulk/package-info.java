/** Tools for more cases than one core or the heap can take. They know nothing of evals. */
@NullMarked
package io.trialgate.runtime.internal.bulk;

import org.jspecify.annotations.NullMarked;
