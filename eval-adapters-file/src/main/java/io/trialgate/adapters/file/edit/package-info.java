/** Changes rows in a file's text, and leaves every other character as it is. */
@NullMarked
package io.trialgate.adapters.file.edit;

import org.jspecify.annotations.NullMarked;
