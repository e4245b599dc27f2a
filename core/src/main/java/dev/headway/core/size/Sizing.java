package dev.headway.core.size;

import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.Reason;
import dev.headway.core.estimate.ServiceLoad;
import dev.headway.core.forecast.Outlook;
import dev.headway.core.value.Rounding;
import dev.headway.core.value.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * The size step: the count that the queues need. It is raised to the fewest tasks that meet the target, lowered to the
 * most that are worth keeping, and left alone between the two.
 *
 * @param detail the forecast and the margin, where they decide the count
 */
public record Sizing(
        int tasks,
        Reason reason,
        int fewest,
        int most,
        @Nullable String detail) {

    public static Sizing of(ServiceLoad seen, Outlook outlook, ErrorBudget.Margin margin, Tuning tuning) {
        ServiceLoad load = seen.withCaution(margin.caution());
        int current = load.tasks();
        if (load.queues().isEmpty()) {
            return new Sizing(current, Reason.STEADY, current, current, null);
        }
        Capacity capacity = load.capacity();
        double launch =
                tuning.slowStart() * capacity.startupSeconds() + load.tick().poll();
        // An idle task is worth keeping for about as long as it would take to replace.
        double replacement = Math.max(load.tick().poll(), tuning.keepAhead() * capacity.startupSeconds());
        double arrivingSlots =
                load.sum(queue -> outlook.expected(queue, replacement) * queue.jobSeconds()) / replacement;
        double backlog = load.waitsForMessageGroups() ? 0 : load.waitingWork();

        Deadlines deadlines = new Deadlines(load, outlook, tuning);
        double oldestFirst =
                Math.max(deadlines.tasks(margin.deviations()), deadlines.forEachQueue(margin.deviations(), outlook));
        int forDeadlines = Math.max(
                Rounding.up(deadlines.inAnyOrder(oldestFirst, outlook)),
                Math.max(load.waitingWork() > 0 ? 1 : 0, withRecalled(load, arrivingSlots, backlog)));
        ComingBatches batches = new ComingBatches(load, outlook, margin.deviations(), tuning);
        int forBatches = Rounding.up(batches.tasks(launch));
        int fewest = Math.max(forDeadlines, forBatches);

        double stillRunning = StrictMath.exp(-replacement / load.jobSeconds());
        double slotsInUse = capacity.busySlots() * stillRunning
                + arrivingSlots * (1 - stillRunning)
                + backlog / load.tick().poll();
        int inUse = (int) (slotsInUse / capacity.slotsPerTask() + 1 - tuning.worthKeeping());
        double forBadLuck = deadlines.uncertain() ? deadlines.tasks(margin.deviations() + tuning.keepMargin()) : 0;
        double forLaterBatches = batches.tasks(launch + replacement);
        int kept = Math.max(inUse, Rounding.up(Math.max(forBadLuck, forLaterBatches)));
        int most = Math.max(fewest, Math.min(current, Math.max(kept, capacity.busySlots() > 0 ? 1 : 0)));

        Reason reason;
        if (current > most) {
            reason = most == 0 ? Reason.EMPTY : Reason.SURPLUS;
        } else if (current >= fewest) {
            reason = Reason.STEADY;
        } else if (forBatches > forDeadlines) {
            reason = Reason.RECURRING;
        } else if (load.waitingWork() > 0) {
            reason = current == 0 ? Reason.WAKE : Reason.BACKLOG;
        } else {
            reason = deadlines.uncertain() ? Reason.STANDBY : Reason.BACKLOG;
        }
        boolean explained = deadlines.uncertain() || reason == Reason.RECURRING;
        return new Sizing(
                Math.max(fewest, Math.min(most, current)),
                reason,
                fewest,
                most,
                explained ? outlook.describe(load, launch) + "; " + margin.describe() : null);
    }

    /** A draining task's free slots are paid for, so while messages wait it is recalled if it would stay full. */
    private static int withRecalled(ServiceLoad load, double arrivingSlots, double backlog) {
        Capacity capacity = load.capacity();
        double slots = arrivingSlots + backlog / (load.jobSeconds() + capacity.startupSeconds());
        return backlog > 0 && load.recallable() > 0
                ? (int) Math.min(capacity.ready() + load.recallable(), slots / capacity.slotsPerTask())
                : 0;
    }
}
