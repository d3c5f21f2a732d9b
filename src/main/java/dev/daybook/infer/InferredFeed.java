package dev.daybook.infer;

import java.util.List;

/**
 * A generated feed file and its DDL.
 *
 * @param notes what the user should know, or what the samples could not tell
 * @param valid how many samples a load would take
 * @param odd the other samples
 */
public record InferredFeed(String name, String yaml, String ddl, List<String> notes, int valid, OddFiles odd) {}
