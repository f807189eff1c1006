/** Reports of a run: HTML, Markdown, JUnit XML and CSV. */
@NullMarked
package io.trialgate.adapters.report;

import org.jspecify.annotations.NullMarked;
