package dev.headway.core.estimate;

import dev.headway.core.config.QueueConfig;
import dev.headway.core.config.ServiceConfig;
import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.Departure;
import dev.headway.core.decision.QueueFigures;
import dev.headway.core.observe.Bounds;
import dev.headway.core.observe.Fleet;
import dev.headway.core.observe.Observation;
import dev.headway.core.observe.QueueDepth;
import dev.headway.core.value.Seconds;
import dev.headway.core.value.Tick;
import dev.headway.protocol.QueueId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The estimate step: what one observation and the earlier measurements say of a service now.
 *
 * @param seen without the depths that have fallen too suddenly to be believed yet
 * @param fleet ECS's counts, corrected for a write that they do not show yet; absent if ECS could not be read
 * @param loads those of the queues that could be read; {@code figures} likewise
 * @param reports the new ones, added up
 * @param messagesInDoubt how many the queues may still hold if a reading that has just fallen steeply is false; else 0
 */
public record Estimates(
        Observation seen,
        Tick tick,
        LastDecision last,
        Bounds bounds,
        @Nullable Fleet fleet,
        FleetEstimate tasks,
        Measurements measurements,
        Map<QueueId, QueueLoad> loads,
        List<QueueFigures> figures,
        ReportTotals reports,
        double messagesInDoubt) {

    /**
     * Takes in one observation.
     *
     * @param leaving the tasks that the orders name
     * @param noConsumer whether no job has been seen to run for a while, although messages wait
     */
    public static Estimates of(
            Observation read,
            Measurements before,
            LastDecision decided,
            List<Departure> leaving,
            boolean noConsumer,
            Tick tick) {
        KnownWorkers.Update workers = before.fleet().roster().read(read.reports(), read.reportsRead(), tick);
        Map<QueueId, QueueReports> reported = QueueReports.byQueue(workers.fresh());
        Observation seen = SuddenFall.leaveOutUnconfirmed(read, before, reported, tick);
        ServiceConfig config = seen.config();
        LastDecision last = seen.fleet() == null ? decided : decided.asOf(tick);
        Fleet fleet = last.correct(seen.fleet());
        PollTimes times = before.times().advance(seen, tick.now());
        FleetEstimate tasks = FleetEstimate.of(
                before.fleet().afterSignOfLife(signOfLife(seen, before), tick),
                new FleetEstimate.Seen(
                        fleet,
                        workers,
                        leaving,
                        seen.total(QueueDepth::visible),
                        seen.ownInFlight(),
                        noConsumer || times.emptySeconds() >= tick.emptying()),
                config.guesses(),
                tick);

        if (hasUnreportedQueue(seen, before, reported, tick)) {
            tasks = tasks.withoutDraining();
        }
        QueueEstimator estimator = new QueueEstimator(seen, before, tasks, reported, tick);
        Map<QueueId, QueueMemory> queues = new LinkedHashMap<>();
        Map<QueueId, QueueLoad> loads = new LinkedHashMap<>();
        List<QueueFigures> figures = new ArrayList<>();
        for (QueueConfig queue : config.queues()) {
            QueueMemory memory = estimator.advance(queue);
            queues.put(queue.id(), memory);
            QueueDepth depth = seen.depths().get(queue.id());
            if (depth != null) {
                loads.put(queue.id(), estimator.load(queue, memory));
                figures.add(estimator.figures(queue, memory, depth));
            }
        }
        before.queues().forEach((queue, memory) -> {
            if (seen.mayBeUnlisted(queue)) {
                queues.putIfAbsent(queue, memory);
            }
        });
        double longestJob = longestJobSeconds(figures);
        double unreportedJobs = longestJob > 0 ? tasks.silentSlots() * tick.elapsed() / longestJob : 0;
        return new Estimates(
                seen,
                tick,
                last,
                Bounds.of(config, seen.override(last.override())),
                fleet,
                tasks,
                new Measurements(times, tasks.memory(), queues),
                loads,
                figures,
                ReportTotals.of(workers.fresh(), reported, unreportedJobs),
                SuddenFall.messagesInDoubt(seen, before, tick));
    }

    /**
     * Whether messages are in flight on a queue that no worker names, as when its receives bypass the sidecar. Those jobs
     * are unprotected, whatever the workers say of their others. Even an idle worker reports once a minute.
     */
    private static boolean hasUnreportedQueue(
            Observation seen, Measurements before, Map<QueueId, QueueReports> reported, Tick tick) {
        return seen.depths().entrySet().stream()
                .filter(read -> read.getValue().inFlight() > 0)
                .map(Map.Entry::getKey)
                .anyMatch(queue -> seen.partOf(queue) >= 1
                        && !reported.containsKey(queue)
                        && tick.now() - before.queue(queue).reportedAt() > 2 * tick.minute());
    }

    public ServiceConfig config() {
        return seen.config();
    }

    /** The load, given the tasks that the orders name. */
    public ServiceLoad load(List<Departure> leaving) {
        long recallable = leaving.stream()
                .filter(task -> task.cause() == Departure.Cause.SCALE_IN && task.jobs() > 0)
                .count();
        return new ServiceLoad(
                tick,
                tasks.capacity(),
                tasks.memory().launches().waiting(),
                (int) recallable,
                List.copyOf(loads.values()),
                seen.allDepthsRead());
    }

    /** The load once the desired count has been changed. */
    public ServiceLoad loadAfter(int from, int to) {
        Capacity now = tasks.capacity();
        Launches launches = tasks.memory().launches().resized(to - from, tick.now());
        Capacity planned = new Capacity(
                now.sdk(),
                Math.min(now.ready(), to),
                launches.count(),
                now.draining(),
                now.slotsPerTask(),
                now.busySlots(),
                now.startupSeconds(),
                now.drains());
        return new ServiceLoad(tick, planned, launches.waiting(), 0, List.copyOf(loads.values()), seen.allDepthsRead());
    }

    public double longestJobSeconds() {
        return longestJobSeconds(figures);
    }

    private static double longestJobSeconds(List<QueueFigures> figures) {
        double longest = 0;
        for (QueueFigures queue : figures) {
            longest = Math.max(longest, queue.jobSeconds());
        }
        return longest;
    }

    /**
     * A time since which a message has surely been received or deleted, or none has been held; 0 if there is none. A
     * backlog that shrinks proves nothing, as it may have been purged or have expired.
     */
    private static double signOfLife(Observation seen, Measurements before) {
        if (seen.allDepthsRead() && seen.total(QueueDepth::inFlight) == 0) {
            return Seconds.of(seen.at());
        }
        double latest = seen.metrics().deletedAt();
        for (Map.Entry<QueueId, QueueDepth> read : seen.depths().entrySet()) {
            QueueEstimate last = before.queue(read.getKey()).traffic();
            if (last.depth() != null
                    && read.getValue().inFlight() > last.depth().inFlight()) {
                latest = Math.max(latest, last.readAt());
            }
        }
        return latest;
    }
}
