/** Turns a file's bytes into text, and says where that fails. */
@NullMarked
package io.trialgate.adapters.file.text;

import org.jspecify.annotations.NullMarked;
