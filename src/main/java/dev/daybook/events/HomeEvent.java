package dev.daybook.events;

import dev.daybook.base.DaybookException;
import dev.daybook.base.MessageText;
import dev.daybook.config.Column;
import dev.daybook.config.TableName;
import dev.daybook.ledger.Journal;
import dev.daybook.ledger.Outbox;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What has happened to the home itself: to its configuration, its inbox, its tables or the user's routes. */
public sealed interface HomeEvent extends PipelineEvent {
    @Override
    default String subject() {
        return Journal.INBOX;
    }

    /** What may concern any feed or report, so that every command shows it. */
    sealed interface OfAll extends HomeEvent {
        @Override
        default String subject() {
            return "";
        }
    }

    record ConfigReloaded() implements HomeEvent {
        @Override
        public String text() {
            return "Read the changes in routes/ and hql/.";
        }
    }

    /** Something has begun to stop work. */
    record Blocked(String text, int exitCode) implements HomeEvent {}

    record OutageOver() implements HomeEvent {
        @Override
        public String text() {
            return "Working again.";
        }
    }

    record Renamed(String from, String subject) implements HomeEvent {
        @Override
        public String text() {
            return subject + " is " + from + " under a new name, and keeps its history.";
        }
    }

    record PartitionRewritten(String subject, LocalDate day, TableName table) implements HomeEvent {
        @Override
        public String text() {
            return "Others have rewritten " + subject + " " + day + " in " + table
                    + ", so the reports that read it are restated.";
        }
    }

    record ColumnAdded(String subject, TableName table, Column column, String heading) implements HomeEvent {
        @Override
        public String text() {
            return "Added the column " + column.name() + " " + column.type().toUpperCase(Locale.ROOT) + " to " + table
                    + " for the new heading " + MessageText.quoted(heading) + ". Dates without it read it as NULL.";
        }
    }

    /** A zip or tar file has members that no feed takes. They stay inside it, in the archive. */
    record MembersLeftOut(String container, List<String> members, long request) implements HomeEvent {
        @Override
        public String text() {
            return "Left out " + MessageText.count(members.size(), "file") + " of " + MessageText.oneLine(container)
                    + " that no feed takes: " + MessageText.some(members) + ".";
        }
    }

    record ViewChanged(TableName view) implements OfAll {
        @Override
        public String text() {
            return "The view " + view
                    + " has changed, so the dates that were built with it are stale. To restate them: daybook report --stale";
        }
    }

    record FileIncomplete(String path) implements HomeEvent {
        @Override
        public String text() {
            return "Left " + MessageText.oneLine(path) + ", which is still changing or has no done file yet.";
        }
    }

    record FileAwaitsFeed(String path) implements HomeEvent {
        @Override
        public String text() {
            return "Left " + MessageText.oneLine(path)
                    + " where it is. No feed takes it, but it may belong to one that has to be corrected first.";
        }
    }

    record FileReturned(String name) implements HomeEvent {
        @Override
        public String text() {
            return MessageText.oneLine(name) + " changed after it was taken, so it is back in the inbox.";
        }
    }

    record FileRenamed(String from, String to) implements HomeEvent {
        @Override
        public String text() {
            return "Renamed " + MessageText.oneLine(from) + " to " + MessageText.oneLine(to)
                    + ", because its name had a backslash or was not UTF-8.";
        }
    }

    record DdlRun(String script) implements OfAll {
        @Override
        public String text() {
            return "Ran " + script;
        }
    }

    record PartitionFound(String subject, LocalDate day, TableName table) implements HomeEvent {
        @Override
        public String text() {
            return "Found " + subject + " " + day + " in " + table;
        }
    }

    record PartitionsGone(String feed, TableName table, List<LocalDate> days) implements OfAll {
        @Override
        public String text() {
            LocalDate first = Collections.min(days);
            return table + " no longer has " + (days.size() == 1 ? first : MessageText.count(days.size(), "date"))
                    + ". To restore what the archive has: daybook reload " + feed
                    + (days.size() == 1 ? " --date " + first : " --from " + first + " --to " + Collections.max(days));
        }
    }

    record TableRenamed(String subject, TableName from, TableName to) implements HomeEvent {
        @Override
        public String text() {
            return from + " was renamed to " + to + ", and " + subject + " keeps its dates.";
        }
    }

    record VersionsCopied(TableName table, long dates, String folder) implements OfAll {
        @Override
        public String text() {
            return "Copied " + MessageText.count(dates, "corrected date") + " of " + table + " to " + folder
                    + ", where a rename of the table takes them along.";
        }
    }

    record VersionsNotCopied(TableName table, String folder, String reason) implements OfAll {
        @Override
        public String text() {
            return "Could not copy the corrected dates of " + table + " to " + folder + ". " + reason
                    + " Daybook tries again when it next starts. Do not rename the table until then.";
        }
    }

    /** {@code isReturn} means that the home has worked with this warehouse before. */
    record WarehouseChanged(String before, String now, boolean isReturn) implements OfAll {
        @Override
        public String text() {
            String change;
            if (isReturn) {
                change = "This home now works with " + now
                        + " again. What it loaded elsewhere in the meantime is not there.";
            } else {
                change = (before.equals(now)
                                ? "None of the tables that this home knew is left in " + now
                                : "This home now works with " + now + ", which is not the warehouse that it knew as "
                                        + before)
                        + ". Nothing that it loaded counts as loaded there.";
            }
            return change + " To fill it from the archive: daybook reload --all";
        }
    }

    record UserRouteFailed(String route, String reason) implements HomeEvent {
        @Override
        public String text() {
            return "The route " + route + " failed: " + reason
                    + " Check routes/*.camel.yaml, and the server that it names.";
        }

        @Override
        public int exitCode() {
            return DaybookException.Kind.UNAVAILABLE.exitCode();
        }
    }

    /** What has become of a notification to a user's route. */
    sealed interface OfNotification extends HomeEvent {
        Outbox.Event event();

        @Override
        default String subject() {
            return event().subject();
        }

        default String description() {
            return MessageText.oneLine(event().about()) + " to "
                    + event().kind().endpoint();
        }
    }

    record NotificationSent(Outbox.Event event) implements OfNotification {
        @Override
        public String text() {
            return "Delivered " + description();
        }
    }

    record NotificationObsolete(Outbox.Event event) implements OfNotification {
        @Override
        public String text() {
            return "Did not deliver " + description() + ": the file has since been taken back or moved.";
        }
    }

    record NotificationFailed(Outbox.Event event, String reason) implements OfNotification {
        @Override
        public String text() {
            return "Could not deliver " + description() + ": " + reason + "\n  It is tried again until it works.";
        }

        @Override
        public int exitCode() {
            return DaybookException.Kind.UNAVAILABLE.exitCode();
        }
    }
}
