/** What is recorded of runs, and read back from their rows. */
@NullMarked
package io.trialgate.runtime.internal.records;

import org.jspecify.annotations.NullMarked;
