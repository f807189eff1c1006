/** Indexes and caches that answer a page of a large store or run without reading all of it. */
@NullMarked
package io.trialgate.runtime.internal.query;

import org.jspecify.annotations.NullMarked;
