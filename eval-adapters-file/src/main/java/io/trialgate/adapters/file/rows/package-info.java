/** Reads rows from files of each format, without knowing what their columns mean. */
@NullMarked
package io.trialgate.adapters.file.rows;

import org.jspecify.annotations.NullMarked;
