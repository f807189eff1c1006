/** The stored formats: how runs, cases, trials and evidence become blobs. */
@NullMarked
package io.trialgate.runtime.internal.store;

import org.jspecify.annotations.NullMarked;
