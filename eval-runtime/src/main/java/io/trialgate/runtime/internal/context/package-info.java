/** What surrounds a run and is no part of its manifest: its settings, who ran it, and the holdouts that it exposed. */
@NullMarked
package io.trialgate.runtime.internal.context;

import org.jspecify.annotations.NullMarked;
