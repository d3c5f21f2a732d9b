/** From a delivered file to its text: compression, containers and the formats that are not read. */
@NullMarked
package dev.daybook.source;

import org.jspecify.annotations.NullMarked;
