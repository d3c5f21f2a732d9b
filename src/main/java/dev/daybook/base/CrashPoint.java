package dev.daybook.base;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The places between two durable steps. The crash test kills the process at each of them. */
public enum CrashPoint {
    DDL_RUN,
    VERSION_COPIED,
    ZIP_UNPACKED,
    FILE_REGISTERED,
    COLUMN_RECORDED,
    COLUMN_ADDED,
    FILE_READ,
    FILE_REJECTED,
    COMMIT_RECORDED,
    FOLDER_WRITTEN,
    FOLDER_RECORDED,
    FOLDER_MOVED,
    PARTITION_DROPPED,
    HIVE_CHANGED,
    COMMIT_CONFIRMED,
    ORIGINAL_MOVED,
    EDITION_BEGUN,
    DATE_EMPTIED,
    SCRIPT_RUN,
    EXPORTED,
    OLD_REPORT_ARCHIVED,
    REPORT_MOVED,
    REPORT_CONFIRMED,
    REPORT_REMOVED;

    private static final Logger LOG = LoggerFactory.getLogger(CrashPoint.class);

    /** Logs its name at debug level, where a test can listen for it. */
    public void reached() {
        LOG.debug(name());
    }
}
