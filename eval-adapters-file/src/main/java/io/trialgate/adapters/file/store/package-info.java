/** The embedded store: a folder of plain files. */
@NullMarked
package io.trialgate.adapters.file.store;

import org.jspecify.annotations.NullMarked;
