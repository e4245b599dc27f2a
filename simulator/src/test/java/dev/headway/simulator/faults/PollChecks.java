package dev.headway.simulator.faults;

import static dev.headway.simulator.faults.Promise.BLIND_SCALE_OUT;
import static dev.headway.simulator.faults.Promise.EXACTLY_ONCE;
import static dev.headway.simulator.faults.Promise.ISOLATION;
import static dev.headway.simulator.faults.Promise.KEEPS_WORK;
import static dev.headway.simulator.faults.Promise.NO_USELESS_GROWTH;
import static dev.headway.simulator.faults.Promise.STALL_REPORTED;
import static dev.headway.simulator.faults.Promise.WITHIN_BOUNDS;

import dev.headway.core.decision.Decision;
import dev.headway.core.decision.Evaluation;
import dev.headway.core.decision.Limit;
import dev.headway.core.decision.QueueFigures;
import dev.headway.core.guard.NoGain;
import dev.headway.core.guard.ProbingCeiling;
import dev.headway.core.loop.RunSummary;
import dev.headway.simulator.loop.Call;
import dev.headway.simulator.world.Queue;
import java.util.HashSet;
import java.util.Set;

/** Judges each finished poll and run by what it should have done. */
final class PollChecks {
    private final Cloud cloud;
    private final Checks checks;

    /** Those that had no room left to double when their growth was first seen to gain nothing. */
    private final Set<TroubledService> suspectedTooLate = new HashSet<>();

    PollChecks(Cloud cloud, Checks checks) {
        this.cloud = cloud;
        this.checks = checks;
    }

    void ended(Run run, RunSummary summary) {
        if (run.claimFailed && summary.polls() == 0) {
            checks.fail(BLIND_SCALE_OUT, run.id + " gave up because the table failed");
        }
        if (summary.polls() > 0 && !run.heartbeat) {
            checks.fail(STALL_REPORTED, run.id + " sent no heartbeat for all services");
        }
    }

    void check(Run run, TroubledService service, Sight sight) {
        checks.require(sight.evaluation != null, ISOLATION, service, "was left out of a poll");
        if (sight.evaluation == null) {
            return;
        }
        Decision decision = sight.evaluation.decision();
        Set<Call> unread = run.unread(service);
        checks.require(
                decision.limit() != Limit.UNKNOWN_INPUT
                        || !unread.isEmpty()
                        || cloud.budgeted.contains(service)
                        || doubtsAFall(service, sight),
                ISOLATION,
                service,
                "is held back although all its own inputs were read");
        for (QueueFigures figures : sight.evaluation.queues()) {
            Queue queue = cloud.account.queue(figures.queue());
            checks.require(
                    figures.samples() <= queue.pickedUp(), EXACTLY_ONCE, service, "has more samples than pickups");
            checkStall(run, service, queue);
            checkHang(service, queue);
        }
        checkEstimates(service, sight.evaluation);
        Limits limits = Limits.of(cloud, run, service);
        boolean free = !service.profile.observed()
                && !limits.everPaused()
                && !sight.overtaken
                && !sight.retagged
                && !sight.failed.contains(Call.DESCRIBE)
                && sight.evaluation.fleet() != null
                && !recently(service, Trouble.COMPETITOR)
                && !fought(service);
        if (free && service.twin != null) {
            checks.twins.poll(run, service, sight);
        }
        if (free) {
            checkAction(run, service, sight, limits);
            checkRestore(service, sight);
            checkRestraint(service);
            checkHeldMessages(service, decision);
        }
    }

    private void checkEstimates(TroubledService service, Evaluation evaluation) {
        Profile profile = service.profile;
        double now = cloud.now();
        checks.require(
                evaluation.capacity().slotsPerTask() <= 4 * profile.slots()
                        || !cloud.storm.alone(Trouble.ODD_WORKER, service, now - 60, now)
                        || profile.sdkShare() < 1,
                ISOLATION,
                service,
                "is steered by one worker");
        if (profile.sdkShare() == 1
                && profile.queues() == 1
                && profile.jobSeconds() < 20
                && service.oldestSeconds() > profile.target() + 60
                // A few slow jobs must have been running, against a mean that no other slowness has raised.
                && !service.counts
                        .tailMap(service.counts.floorKey(Math.max(0, now - 300)))
                        .containsValue(0)
                && service.slowSeconds >= 3 * TroubledService.SLOWER * profile.jobSeconds()
                && !cloud.storm.touched(service, 0, now, Trouble.SATURATED_DOWNSTREAM::equals)
                && cloud.storm.alone(Trouble.SLOWER_JOBS, service, now - 180, now)) {
            checks.require(
                    evaluation.queues().stream()
                            .allMatch(queue -> queue.jobSeconds() > TroubledService.SLOWER * profile.jobSeconds() / 3),
                    STALL_REPORTED,
                    service,
                    "is sized for jobs that have long been slower");
        }
    }

    /** A depth is left out for a while if it is far below the last that the scaler remembers. */
    private boolean doubtsAFall(TroubledService service, Sight sight) {
        return sight.evaluation.decision().explanation().contains("sudden fall")
                && (sight.visible == 0
                        || service.queues.stream()
                                .anyMatch(queue -> queue.depth().empty())
                        || !cloud.storm.clear(service, cloud.now() - 300, cloud.now())
                        || cloud.storm.touched(service, cloud.now() - 180, cloud.now(), EventChecks::canEmptyAQueue));
    }

    private void checkAction(Run run, TroubledService service, Sight sight, Limits limits) {
        Decision decision = sight.evaluation.decision();
        boolean raised = sight.asked != null && sight.asked > sight.fleet.desired();
        checks.require(
                decision.to() <= decision.from() || sight.asked != null,
                BLIND_SCALE_OUT,
                service,
                "was to grow, and ECS was not asked");
        // Just after a change, a poll may rightly believe a write over ECS's count.
        if (run.polledAt - service.counts.lastKey() < 2 * cloud.pollSeconds() && !raised) {
            return;
        }
        boolean wakes = sight.count == 0
                && sight.visible > 0
                && !sight.failed.contains(Call.DEPTH)
                && !run.unread(service).contains(Call.LIST)
                && limits.lowestMax() > 0
                && !cloud.budgeted.contains(service)
                && !recently(service, Trouble.ALARM);
        checks.require(
                !wakes || raised,
                BLIND_SCALE_OUT,
                service,
                "has messages and no task, and is not woken: " + (wakes && !raised ? decision.explanation() : ""));
        checks.require(
                sight.count > 0
                        || raised
                        || !sight.failed.contains(Call.DEPTH)
                        || cloud.budgeted.contains(service)
                        || !cloud.storm.alone(Trouble.DENIED, service, cloud.now() - 180, cloud.now())
                        || run.unread(service).size() > 1,
                BLIND_SCALE_OUT,
                service,
                "has no task, and its queue has long been unreadable");
        checks.require(sight.count >= limits.lowestMin() || raised, WITHIN_BOUNDS, service, "is left below its min");
        checks.require(
                sight.count <= limits.highestMax()
                        || sight.asked != null
                        || !sight.failed.isEmpty()
                        || !run.unread(service).isEmpty(),
                WITHIN_BOUNDS,
                service,
                "is left above its max");
    }

    private void checkRestore(TroubledService service, Sight sight) {
        double resetAt = service.counts.lastKey();
        if (service.resetFrom <= service.desired() || resetAt >= sight.describedAt) {
            return;
        }
        // A count that changes twice between polls leaves no trace, and one that is set back may look stale.
        // One since a poll that was paused may have been the operator's.
        boolean plain = resetAt - service.counts.lowerKey(resetAt) > 60 + 2 * cloud.pollSeconds()
                && cloud.storm.clear(service, resetAt - 300, cloud.now())
                && !cloud.storm.touched(service, resetAt - 60, resetAt, trouble -> trouble == Trouble.PAUSE);
        checks.require(
                !plain
                        || sight.evaluation.decision().wanted() >= service.resetFrom
                        || sight.describedAt - resetAt > cloud.pollSeconds(),
                KEEPS_WORK,
                service,
                "was lowered by somebody else, and is not put back");
    }

    /** Tasks that have long been useless must have been given back. */
    private void checkRestraint(TroubledService service) {
        Profile profile = service.profile;
        double now = cloud.now();
        if (profile.jobSeconds() < 20 && cloud.storm.alone(Trouble.DEAF_WORKERS, service, now - 660, now)) {
            checks.require(
                    service.desired() <= 6 || service.oldestSeconds() < 600,
                    NO_USELESS_GROWTH,
                    service,
                    "keeps " + service.desired() + " tasks that take no message");
        }
        NoGain guard = cloud.stored(service).learned().guards().noGain();
        ProbingCeiling hold = guard.hold();
        if (hold != null
                && cloud.storm.on(Trouble.SATURATED_DOWNSTREAM, service)
                && !guard.confirmed()
                && 2 * guard.before().taskSeconds()
                        > profile.max() * guard.before().seconds()) {
            suspectedTooLate.add(service);
        }
        if (profile.sdkShare() == 1
                && (profile.drains() || profile.interruptible())
                && profile.arrivalsPerSecond() > 0.7
                && profile.groups() == 0
                && now - service.lulledAt >= 900
                // The guard needs room for two scale-outs, and for two more if chance makes one look useful.
                && 4 * service.counts.floorEntry(Math.max(0, now - 900)).getValue() <= profile.max()
                && cloud.storm.alone(Trouble.SATURATED_DOWNSTREAM, service, now - 900, now)) {
            // Jobs get so slow that a verdict can take longer. Tasks that do not drain are kept while they are busy.
            boolean heldBack = hold != null && (service.desired() <= hold.tasks() || !profile.drains());
            checks.require(
                    service.desired() < profile.max()
                            || now - service.counts.lastKey() < 360
                            || heldBack
                            || suspectedTooLate.contains(service),
                    NO_USELESS_GROWTH,
                    service,
                    "stays at its max beside a saturated database");
        }
    }

    /** Messages that are only held must not pass for slots, and so keep a service too small for its usual traffic. */
    private void checkHeldMessages(TroubledService service, Decision decision) {
        // They pass for jobs until CloudWatch shows that they are overdue.
        double patience = Math.max(480, 240 + 2 * service.profile.jobSeconds());
        checks.require(
                decision.wanted() >= service.profile.load()
                        // Were they jobs, more tasks would exceed the rate.
                        || (service.profile.maxRateTasks() > 0 && service.profile.sdkShare() < 1)
                        || service.oldestSeconds() < service.profile.target()
                        || cloud.now() - Math.max(service.unheldAt, service.lulledAt) < patience
                        || !cloud.storm.alone(Trouble.HELD_MESSAGES, service, cloud.now() - patience, cloud.now()),
                BLIND_SCALE_OUT,
                service,
                "is late, and takes the messages that it holds for slots");
    }

    /** A stall that the scaler has had time to see, and to store, must be an open incident. */
    private void checkStall(Run run, TroubledService service, Queue queue) {
        double patience = service.profile.target() + 120 + 2 * cloud.pollSeconds();
        double now = cloud.now();
        if (queue.longestVisibleSeconds() < patience
                || now - queue.receivedAt() < patience
                || !cloud.storm.clear(service, run.polledAt - patience - 120, now)) {
            return;
        }
        // Without reports, messages that stay in flight cannot be told from a steady flow.
        if (now - service.inFlightAt.get(queue) < patience && service.profile.sdkShare() < 1) {
            return;
        }
        checks.require(
                checks.events.breached(queue.id()), STALL_REPORTED, service, "has stalled, and no breach is open");
    }

    /** Workers that reported, and then hung with their messages, are a stall even if nothing waits. */
    private void checkHang(TroubledService service, Queue queue) {
        double patience = service.profile.target() + 120 + 2 * cloud.pollSeconds();
        double now = cloud.now();
        boolean allHang = cloud.services.stream()
                .filter(service::sharesWith)
                .allMatch(each -> each.profile.sdkShare() == 1
                        && cloud.storm.alone(Trouble.FROZEN_WORKERS, each, now - patience, now));
        if (allHang && queue.inFlight() > 0) {
            checks.require(
                    checks.events.breached(queue.id()), STALL_REPORTED, service, "has hung, and no breach is open");
        }
    }

    /** Three resets in quick succession are a competitor too. While one is believed, any reset counts as its own. */
    private boolean fought(TroubledService service) {
        return recently(service, Trouble.COUNT_FIGHT)
                || (recently(service, Trouble.COUNT_RESET)
                        && (service.resetsInARow >= 3
                                || cloud.storm.touched(service, 0, cloud.now(), Trouble.COUNT_FIGHT::equals)));
    }

    /** An alarm or a competitor is believed for ten minutes after it was last seen. */
    private boolean recently(TroubledService service, Trouble trouble) {
        return cloud.storm.touched(service, cloud.now() - 15 * 60, cloud.now(), each -> each == trouble);
    }
}
