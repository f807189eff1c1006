/** JMH benchmarks. */
@NullMarked
package io.trialgate.benchmarks;

import org.jspecify.annotations.NullMarked;
