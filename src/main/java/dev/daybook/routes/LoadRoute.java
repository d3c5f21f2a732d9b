package dev.daybook.routes;

import static dev.daybook.routes.Wakeups.Target.EVENTS;
import static dev.daybook.routes.Wakeups.Target.LOADS;
import static dev.daybook.routes.Wakeups.Target.REPORTS;
import static dev.daybook.routes.Wakeups.Target.REQUESTS;

import dev.daybook.events.Work;
import dev.daybook.inbox.FileArchiver;
import dev.daybook.load.BatchSelector;
import dev.daybook.load.ColumnAdder;
import dev.daybook.load.CommitRecovery;
import dev.daybook.load.DeliveryValidator;
import dev.daybook.load.LoadJob;
import dev.daybook.load.LoadQueue;
import dev.daybook.load.LoadQueue.WaitingFeed;
import dev.daybook.load.LoadStage;
import dev.daybook.load.LoadStage.CommittedBatch;
import dev.daybook.load.LoadStage.LoadBatch;
import dev.daybook.load.LoadStage.StagedBatch;
import dev.daybook.load.LoadStage.ValidatedBatch;
import dev.daybook.load.PartitionCommitter;
import dev.daybook.load.PartitionStager;
import dev.daybook.load.ResendFilter;
import org.apache.camel.Exchange;

/** Takes waiting deliveries into their tables, one batch of one feed at a time. */
final class LoadRoute extends PipelineRoute {
    private final LoadQueue queue;
    private final CommitRecovery recovery;
    private final BatchSelector selector;
    private final ResendFilter resends;
    private final ColumnAdder columns;
    private final DeliveryValidator validator;
    private final PartitionStager stager;
    private final PartitionCommitter committer;
    private final FileArchiver archiver;
    private final OutageBackoff backoff;
    private final Wakeups wakeups;

    LoadRoute(
            LoadQueue queue,
            CommitRecovery recovery,
            BatchSelector selector,
            ResendFilter resends,
            ColumnAdder columns,
            DeliveryValidator validator,
            PartitionStager stager,
            PartitionCommitter committer,
            FileArchiver archiver,
            OutageBackoff backoff,
            Wakeups wakeups) {
        this.queue = queue;
        this.recovery = recovery;
        this.selector = selector;
        this.resends = resends;
        this.columns = columns;
        this.validator = validator;
        this.stager = stager;
        this.committer = committer;
        this.archiver = archiver;
        this.backoff = backoff;
        this.wakeups = wakeups;
    }

    @Override
    public void configure() {
        handleOutages(backoff, LoadRoute::workOf);

        fromUnlessPaused(wakeups.of(LOADS), "load", backoff)
                .process(exchange -> exchange.getMessage().setBody(queue.waitingFeeds()))
                .process(succeeded(backoff))
                .split(body())
                .process(keep(WaitingFeed.class))
                .to("direct:load-feed")
                .process(exchange -> backoff.recordSuccess(workOf(exchange)))
                .process(action(() -> wakeups.wake(LOADS, REPORTS, EVENTS, REQUESTS)));

        // An outage in any step is retried from here, since recovery knows how to go on from each of them.
        from("direct:load-feed")
                .routeId("load-feed")
                .errorHandler(noErrorHandler())
                .process(step(WaitingFeed.class, queue::start))
                .process(keep(LoadJob.class))
                .doTry()
                .process(step(LoadJob.class, recovery::recover))
                .id("recover")
                .process(step(LoadJob.class, queue::readyDeliveries))
                .to("direct:load-batch")
                .doFinally()
                .process(close(LoadJob.class));

        from("direct:load-batch")
                .routeId("load-batch")
                .errorHandler(noErrorHandler())
                .doTry()
                .process(step(LoadBatch.class, selector::select))
                .id("select-batch")
                .process(step(LoadBatch.class, resends::filter))
                .id("filter-resends")
                .process(step(LoadBatch.class, columns::addColumns))
                .id("add-columns")
                .process(step(LoadBatch.class, validator::validate))
                .id("validate")
                .process(step(ValidatedBatch.class, stager::stage))
                .id("stage")
                .process(step(StagedBatch.class, committer::commit))
                .id("commit")
                .process(action(CommittedBatch.class, batch -> archiver.finishMoves(batch.config())))
                .id("archive")
                .doCatch(Throwable.class)
                .onWhen(PipelineRoute::isPermanent)
                .process(exchange -> recovery.postponeBatch(bodyOf(exchange, LoadStage.class), failureOf(exchange)))
                .id("postpone-batch");
    }

    private static Work workOf(Exchange exchange) {
        return isKept(exchange, WaitingFeed.class)
                ? Work.load(kept(exchange, WaitingFeed.class).name())
                : workOfRoute(exchange);
    }
}
