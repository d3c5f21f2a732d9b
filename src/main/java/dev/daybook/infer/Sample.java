package dev.daybook.infer;

import java.nio.file.Path;

/**
 * A sample file: its name, the folder that it came from, and where its contents lie.
 *
 * @param isNamed whether the command named it, instead of a folder or container that holds it
 */
public record Sample(String name, Path origin, Path file, boolean isNamed) {}
