/** For each port, the duties of an adapter as JUnit dynamic tests. */
@NullMarked
package io.trialgate.testkit.contract;

import org.jspecify.annotations.NullMarked;
