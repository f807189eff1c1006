/**
 * Reads the cells of an Excel workbook (Office Open XML) as text. It uses the JDK's ZIP and XML readers, since neither
 * fastexcel-reader nor POI's streaming reader reports merged cells or struck-through text, or reads strict workbooks. A pass
 * for those needs the archive, the styles, the shared strings and the cells, which is most of this package.
 */
@NullMarked
package io.trialgate.adapters.file.workbook;

import org.jspecify.annotations.NullMarked;
