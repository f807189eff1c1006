/**
 * Reads the cells of an Excel workbook (Office Open XML) as text. It uses the JDK's ZIP and XML readers, since the small
 * workbook libraries do not report merged or struck-through cells, and hold shared strings with no limit.
 */
@NullMarked
package io.trialgate.adapters.file.workbook;

import org.jspecify.annotations.NullMarked;
