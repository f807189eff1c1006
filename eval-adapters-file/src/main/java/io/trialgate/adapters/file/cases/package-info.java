/** Maps rows to cases, and to the responses that were recorded for them. */
@NullMarked
package io.trialgate.adapters.file.cases;

import org.jspecify.annotations.NullMarked;
