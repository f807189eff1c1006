/** Evals as JUnit tests, and fakes to test with. */
@NullMarked
package io.trialgate.testkit;

import org.jspecify.annotations.NullMarked;
