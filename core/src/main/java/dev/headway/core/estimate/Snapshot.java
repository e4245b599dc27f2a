package dev.headway.core.estimate;

import dev.headway.core.config.Mode;
import dev.headway.core.config.QueueConfig;
import dev.headway.core.config.ServiceConfig;
import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.QueueFigures;
import dev.headway.core.observe.Bounds;
import dev.headway.core.observe.Fleet;
import dev.headway.core.observe.Observation;
import dev.headway.core.value.Rounding;
import dev.headway.core.value.Tick;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One service at one poll, as the guards and the other demands see it. It exists only if ECS could be read.
 *
 * @param queues those that could be read
 * @param jobTimeProven the part of their job times that running jobs cannot have added. 1 if the user has stated one, and
 *     0 if none is known
 * @param measuredJobSeconds the longest that a mean job time among them may be; infinite if one that has messages in flight is not measured
 * @param watchedSeconds how long Headway has been observing the service
 * @param emptySeconds how long all its queues have been empty; negative if one is not
 * @param messagesInDoubt how many the queues may still hold if a reading that has just fallen steeply is false; else 0
 * @param queuesUnread whether a queue, or the list of them, has been unreadable for a while, or a reading is in doubt
 * @param resetFrom the count before somebody else lowered it, or 0
 * @param setByOther whether somebody else has changed the count since the last poll
 */
public record Snapshot(
        Bounds bounds,
        Fleet fleet,
        Capacity capacity,
        List<QueueFigures> queues,
        double jobTimeProven,
        double measuredJobSeconds,
        ReportTotals reports,
        Observation seen,
        double watchedSeconds,
        double emptySeconds,
        double messagesInDoubt,
        boolean queuesUnread,
        int resetFrom,
        boolean setByOther,
        Tick tick) {

    /**
     * Absent if ECS could not be read.
     *
     * @param blocked whether ScalingBlocked is open, which takes a minute, so that one failed read wakes nobody
     * @param writePending whether ECS has yet to accept the last decision
     */
    public static @Nullable Snapshot of(Estimates estimates, boolean blocked, boolean writePending) {
        Fleet fleet = estimates.fleet();
        if (fleet == null) {
            return null;
        }
        Observation seen = estimates.seen();
        LastDecision last = estimates.last();
        PollTimes times = estimates.measurements().times();
        boolean changed = seen.stateLoaded() && seen.config().mode() == Mode.CONTROL && last.changedByOther(fleet);
        boolean unread = seen.unlisted() != null
                || seen.depths().size() + seen.doubted().size()
                        < seen.config().queues().size();
        return new Snapshot(
                estimates.bounds(),
                fleet,
                estimates.tasks().capacity(),
                estimates.figures(),
                jobTimeProven(estimates),
                measuredJobSeconds(estimates),
                estimates.reports(),
                seen,
                times.watchedSeconds(),
                times.emptySeconds(),
                estimates.messagesInDoubt(),
                (unread && (blocked || longUnread(estimates)))
                        || !seen.doubted().isEmpty(),
                changed && fleet.desired() < last.expected() ? last.expected() : 0,
                // A count that is not put back because the write fails was changed only once.
                changed && !writePending,
                estimates.tick());
    }

    /**
     * While saves fail no block is ever opened, but the stored state still shows when each queue was last read. An idle
     * service is read once a minute, so two minutes mean one of failures.
     */
    private static boolean longUnread(Estimates estimates) {
        Tick tick = estimates.tick();
        return estimates.measurements().queues().values().stream()
                .map(QueueMemory::traffic)
                .anyMatch(queue -> queue.depth() != null && tick.now() - queue.readAt() > 2 * tick.minute());
    }

    public ServiceConfig config() {
        return seen.config();
    }

    /** With {@link #setByOther}, the count that they wrote, which is a part of the fleet's if that has two services. */
    public int setTo() {
        return seen.twins() == null ? fleet.desired() : seen.twins().setTo();
    }

    /** The count that a stop on growth allows: putting back what somebody else took away is not growth. */
    public int standing() {
        return Math.max(fleet.desired(), resetFrom);
    }

    public double sum(ToDoubleFunction<QueueFigures> figure) {
        double sum = 0;
        for (QueueFigures queue : queues) {
            sum += figure.applyAsDouble(queue);
        }
        return sum;
    }

    public double most(ToDoubleFunction<QueueFigures> figure) {
        double most = 0;
        for (QueueFigures queue : queues) {
            most = Math.max(most, figure.applyAsDouble(queue));
        }
        return most;
    }

    /** The mean length of the jobs that are waiting or about to arrive; 0 with no queues. */
    public double jobSeconds() {
        ToDoubleFunction<QueueFigures> messages =
                queue -> (double) queue.visible() + queue.arrivalsPerSecond() * tick.minute() + 1e-9;
        return queues.isEmpty() ? 0 : sum(queue -> messages.applyAsDouble(queue) * queue.jobSeconds()) / sum(messages);
    }

    /** Whether messages are waiting for a worker. Depth can be a minute stale, so prompt pickups overrule it. */
    public boolean backlogged() {
        return seen.workSeen()
                && most(QueueFigures::visible) > 0
                && reports.medianWait().orElse(Double.MAX_VALUE)
                        >= Math.min(tick.poll(), most(QueueFigures::targetSeconds) / 2);
    }

    /**
     * A mean that is too long lets {@code maxRate} be exceeded by as much, so it takes ten finished jobs for each running
     * one. Jobs that have already run for longer than a minute are a measurement of a kind.
     */
    private static double jobTimeProven(Estimates estimates) {
        boolean any = false;
        double proven = 1;
        for (QueueConfig queue : estimates.config().queues()) {
            QueueEstimate traffic = estimates.measurements().queue(queue.id()).traffic();
            JobTime job = traffic.jobTime();
            // The other messages in flight are only held, or are another service's.
            long running = Math.min(
                    traffic.inFlight(), Rounding.up(estimates.tasks().capacity().busySlots()));
            double least = job.leastSeconds(running);
            double part =
                    job.outweighs(running, 10) ? 1 : least > estimates.tick().minute() ? least / job.seconds(0) : 0;
            any |= part > 0;
            proven = traffic.inFlight() > 0 ? Math.min(proven, part) : proven;
        }
        return estimates.config().guesses().jobTime() != null ? 1 : any ? proven : 0;
    }

    private static double measuredJobSeconds(Estimates estimates) {
        double longest = 0;
        boolean anyInFlight = estimates.figures().stream().anyMatch(queue -> queue.inFlight() > 0);
        for (QueueConfig queue : estimates.config().queues()) {
            QueueEstimate traffic = estimates.measurements().queue(queue.id()).traffic();
            JobTime job = traffic.jobTime();
            if (job.outweighs(traffic.inFlight(), 4)) {
                // A queue that is seldom used would never have readings enough, and would speak for the busy ones.
                boolean bystander = anyInFlight && traffic.inFlight() == 0;
                longest = Math.max(longest, bystander ? job.seconds(0) : job.longestPlausibleSeconds());
            } else if (traffic.inFlight() > 0) {
                return Double.POSITIVE_INFINITY;
            }
        }
        return longest > 0 ? longest : Double.POSITIVE_INFINITY;
    }
}
