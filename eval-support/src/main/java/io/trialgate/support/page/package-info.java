/** What the written reports and the served pages share. */
@NullMarked
package io.trialgate.support.page;

import org.jspecify.annotations.NullMarked;
