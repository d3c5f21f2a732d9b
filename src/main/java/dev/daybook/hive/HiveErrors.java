package dev.daybook.hive;

import static java.util.stream.Collectors.joining;

import dev.daybook.base.DaybookException;
import dev.daybook.hql.Statement;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.thrift.transport.TTransportException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Distinguishes a Hive outage from an error in a statement, and extracts the reason from Hive's message. */
public final class HiveErrors {
    private static final Logger LOG = LoggerFactory.getLogger(HiveErrors.class);
    private static final Pattern OUTAGE =
            Pattern.compile("Invalid SessionHandle|Invalid OperationHandle|No space left on device|Disk quota exceeded"
                    + "|SafeModeException|Connection refused|Could not connect to meta store|Unable to instantiate \\S*MetaStoreClient"
                    + "|HiveServer2 is decommissioned|Name node is in safe mode|NameNode still not started"
                    + "|End of File Exception between|Failed on local exception|Could not obtain block"
                    + "|could only be written to \\d+ of|TezSession has already shutdown"
                    + "|Error communicating with the metastore|Unable to initiate connection to the metastore"
                    + "|Lock acquisition for [^\\n]* timed out|Locks on the underlying objects cannot be acquired"
                    + "|compile lock[^\\n]* timed out|Transaction manager has aborted the transaction|due to a write conflict"
                    + "|The background threadpool cannot accept new task|Connection limit per \\S+ reached");
    private static final Pattern OVERSIZED = Pattern.compile("MaxMessageSize reached|larger than max length");
    private static final Pattern LOGIN =
            Pattern.compile("Error validating the login|HTTP Response code: 40[13]|GSS initiate failed|GSSException");
    private static final Pattern TLS = Pattern.compile(
            "javax\\.net\\.ssl|java\\.security\\.|Error creating the transport|Could not create an https connection");
    private static final Pattern PREAMBLE = Pattern.compile(
            "^(Error while \\w+ statement: |FAILED: |Execution Error, return code -?\\d+ from \\S+?\\.( |$)"
                    + "|(\\w+\\.)*\\w*Exception:? (?![(])|\\[Error \\d+]: )+");
    private static final Pattern LINE = Pattern.compile("(?i)^(?:\\d+:\\d+ )?line (\\d+):\\d+ ");
    private static final Pattern CAUSE = Pattern.compile("(?m)^Caused by: (?:[\\w.$]+(?:Exception|Error): )+(.+)$");
    private static final int LONGEST_MESSAGE = 600;

    private static final String REFUSED = " refused the login";

    private HiveErrors() {}

    /**
     * Whether Hive refused the statement before it read any data, in which case other dates would fail the same way.
     */
    public static boolean isCompileError(DaybookException problem) {
        SQLException cause = ExceptionUtils.throwableOfType(problem, SQLException.class);
        return cause == null || String.valueOf(cause.getSQLState()).startsWith("42");
    }

    /** Whether the driver gave up on a batch of rows because of its size. Hive itself is fine. */
    public static boolean isOversizedReply(Throwable failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(link -> link instanceof TTransportException
                        && OVERSIZED.matcher(String.valueOf(link.getMessage())).find());
    }

    /** Explains a failure to connect. The driver's message and exception may contain passwords, so neither is kept. */
    static DaybookException connecting(ServerUrl url, Exception failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        String reason = url.withoutSecrets(firstLine(root));
        String all = ExceptionUtils.getThrowableList(failure).stream()
                .map(link -> link.getClass().getName() + ": " + url.withoutSecrets(String.valueOf(link.getMessage())))
                .collect(joining("\n"));
        boolean kerberos = url.option("principal").isPresent();
        boolean wrongMechanism = all.contains("Unsupported mechanism type");
        boolean refused = wrongMechanism || LOGIN.matcher(all).find();
        String told;
        if (wrongMechanism) {
            told = REFUSED
                    + (kerberos
                            ? ", since it does not take Kerberos. Remove principal from hive.url."
                            : ", since it takes only Kerberos. Add ;principal=hive/_HOST@REALM to hive.url, and set kerberos.principal and kerberos.keytab.");
        } else if (refused) {
            told = REFUSED
                    + (kerberos
                            ? " (" + reason
                                    + "). Check kerberos.principal and kerberos.keytab, and the principal in hive.url."
                            : ". Check hive.user and hive.password.");
        } else if (!(root instanceof SocketException) && TLS.matcher(all).find()) {
            told = " cannot be reached over TLS (" + reason
                    + "). Check the host, ssl, sslTrustStore and trustStorePassword in hive.url.";
        } else if (root instanceof UnknownHostException) {
            told = " cannot be reached (no host has that name). Check hive.url.";
        } else if (root instanceof ConnectException) {
            told = " cannot be reached (" + reason.replace(" (connect failed)", "")
                    + "). Check that it is running, and hive.url.";
        } else {
            told = " cannot be reached (" + reason
                    + "). Check that it is running, and that hive.url has its port, transportMode, httpPath and ssl.";
        }
        return new DaybookException(
                DaybookException.Kind.UNAVAILABLE,
                refused ? DaybookException.Detail.REFUSED_LOGIN : DaybookException.Detail.NONE,
                "Hive at " + url + told,
                null);
    }

    static String firstLine(Throwable failure) {
        return StringUtils.abbreviate(
                Stream.ofNullable(failure.getMessage())
                        .flatMap(String::lines)
                        .findFirst()
                        .orElse(failure.getClass().getSimpleName()),
                LONGEST_MESSAGE);
    }

    static RuntimeException running(Statement statement, Exception failure) {
        SQLException refusal = ExceptionUtils.throwableOfType(failure, SQLException.class);
        if (refusal == null || failure instanceof DaybookException) {
            return DaybookException.findInCauses(failure)
                    .map(RuntimeException.class::cast)
                    .orElseGet(() -> new IllegalStateException(failure));
        }
        LOG.info("Hive failed {}", statement.where(), refusal);
        String message = String.valueOf(refusal.getMessage());
        if (isOversizedReply(refusal)) {
            return new DaybookException(
                    DaybookException.Kind.FAILED,
                    statement.where() + "some rows are too long to fetch. Select less of their text, as with substr,"
                            + " or sort the longest rows first.",
                    failure);
        }
        if (ExceptionUtils.indexOfType(refusal, TTransportException.class) >= 0
                || message.contains("TTransportException")) {
            return new DaybookException(
                    DaybookException.Kind.UNAVAILABLE,
                    DaybookException.Detail.LOST_CONNECTION,
                    "The connection to Hive was lost.",
                    failure);
        }
        Matcher outage = OUTAGE.matcher(message);
        if (outage.find()) {
            return new DaybookException(
                    DaybookException.Kind.UNAVAILABLE,
                    "Hive cannot work at the moment: "
                            + outage.group().replaceFirst(" for LockRequest.*(?= timed out)", "") + ".",
                    failure);
        }
        String gist = gist(message);
        Matcher line = LINE.matcher(gist);
        String told = line.lookingAt()
                ? new Statement("", statement.source(), statement.line() + Integer.parseInt(line.group(1)) - 1).where()
                        + gist.substring(line.end())
                : statement.where() + gist;
        return new DaybookException(DaybookException.Kind.FAILED, told, failure);
    }

    /** A failed Tez job comes back as pages of stack traces, with the reason in the last cause. */
    private static String gist(String message) {
        String reason = CAUSE.matcher(message)
                .results()
                .reduce((outer, inner) -> inner)
                .map(cause -> cause.group(1))
                .orElse(message.lines().findFirst().orElse(message));
        return StringUtils.abbreviate(
                PREAMBLE.matcher(reason)
                        .replaceFirst("")
                        .replaceFirst("; Query ID: \\S+$", "")
                        .strip(),
                LONGEST_MESSAGE);
    }
}
