/** Turns a sheet of an .xlsx workbook into CSV text. */
@NullMarked
package dev.daybook.source.xlsx;

import org.jspecify.annotations.NullMarked;
