package dev.headway.simulator.faults;

import static dev.headway.simulator.faults.Promise.EXACTLY_ONCE;
import static dev.headway.simulator.faults.Promise.HANDS_OFF;
import static dev.headway.simulator.faults.Promise.KEEPS_WORK;
import static dev.headway.simulator.faults.Promise.NO_BLIND_SCALE_IN;
import static dev.headway.simulator.faults.Promise.NO_USELESS_GROWTH;
import static dev.headway.simulator.faults.Promise.ONE_WRITER;
import static dev.headway.simulator.faults.Promise.WITHIN_BOUNDS;

import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.Limit;
import dev.headway.core.decision.Reason;
import dev.headway.simulator.loop.Call;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** Judges each count at the moment that ECS applies it. */
final class WriteChecks {
    /** No report or depth that the loop still believes is older, so it must know of whatever has lasted this long. */
    private static final int BLIND_SECONDS = 90;
    /** The same, while nothing hinders the scaler. */
    private static final int REPORT_SECONDS = 12;

    private final Cloud cloud;
    private final Checks checks;
    private Run leaseholder;

    WriteChecks(Cloud cloud, Checks checks) {
        this.cloud = cloud;
        this.checks = checks;
    }

    void granted(Run run) {
        leaseholder = run;
    }

    void check(Run run, TroubledService service, int to) {
        Sight sight = run.sights.get(service);
        Limits limits = Limits.of(cloud, run, service);
        checks.require(!service.profile.observed(), HANDS_OFF, service, "is only observed");
        checks.require(!limits.alwaysPaused(), HANDS_OFF, service, "is paused");
        checks.require(!run.sawCompetitor.contains(service), HANDS_OFF, service, "has another scaler");
        checks.require(
                !cloud.storm.alone(Trouble.COUNT_FIGHT, service, cloud.now() - 360, cloud.now())
                        || service.counts.tailMap(cloud.now() - 360).size() < 24,
                HANDS_OFF,
                service,
                "is fought over");
        checks.require(!sight.failed.contains(Call.DESCRIBE), NO_BLIND_SCALE_IN, service, "was not described");
        checks.require(to >= limits.lowestMin(), WITHIN_BOUNDS, service, "is set below its min");
        checks.require(to <= limits.highestMax(), WITHIN_BOUNDS, service, "is set above its max");
        // A lease is only as good as the clocks. Beyond that, the revision check is what is left.
        checks.require(
                !run.leased || run == leaseholder || run.clockSkew != leaseholder.clockSkew,
                ONE_WRITER,
                service,
                "is written by a run that does not hold the lease");
        checks.require(
                !sight.overtaken || sight.failed.contains(Call.SAVE),
                ONE_WRITER,
                service,
                "is written by a run that has been overtaken");
        checks.require(!repeats(run, service, to), EXACTLY_ONCE, service, "is given the same change twice");
        // ECS may still show a new run the count from before the last run's scale-in.
        boolean raises = to > service.desired() && service.resetFrom == 0;
        if (to < sight.count && !raises && !followsOwnScaleIn(run, service, to)) {
            checkRemoval(run, service, to, limits);
        } else if (to > Math.max(sight.count, limits.highestMin())) {
            checkBudget(run, service, to);
            checkGrowth(run, service, to);
        }
    }

    /** A count that is put back within seconds looks like a stale read, so the scale-in before it still stands. */
    private boolean followsOwnScaleIn(Run run, TroubledService service, int to) {
        Map.Entry<Double, Integer> before = service.counts.lowerEntry(service.counts.lastKey());
        return cloud.storm.touched(service, run.polledAt - 15, cloud.now(), trouble -> trouble == Trouble.COUNT_FIGHT)
                && before != null
                && before.getKey() >= run.polledAt - 15 - Run.MOST_SKEW_SECONDS
                && before.getValue() <= to;
    }

    /** Whether ECS confirmed this very change at the run's last poll, and the run has had no cause to forget it. */
    private boolean repeats(Run run, TroubledService service, int to) {
        double changedAt = service.counts.lastKey();
        return to == service.desired()
                && run.wroteAt.getOrDefault(service, -1.0) == changedAt
                && run.polledAt - changedAt <= cloud.pollSeconds()
                && run.sights.get(service).fleet.desired()
                        == service.counts.lowerEntry(changedAt).getValue()
                && !cloud.storm.touched(
                        service,
                        changedAt,
                        cloud.now(),
                        trouble -> trouble.side != Trouble.Side.SERVICE && trouble != Trouble.STALE_COUNTS);
    }

    private void checkRemoval(Run run, TroubledService service, int to, Limits limits) {
        Sight sight = run.sights.get(service);
        Set<Call> unread = run.unread(service);
        checks.require(
                run.leased && checks.events.intended(service, to, sight.evaluation.at()),
                ONE_WRITER,
                service,
                "loses tasks by a decision that was not committed");
        if (to >= limits.lowestMax() && sight.count > limits.lowestMax()) {
            // Max wins over every floor, provided that it is known.
            checks.require(
                    !unread.contains(Call.OVERRIDES) && !unread.contains(Call.COMPETITORS),
                    NO_BLIND_SCALE_IN,
                    service,
                    "is cut to a max that may not apply");
            return;
        }
        checks.require(unread.isEmpty(), NO_BLIND_SCALE_IN, service, "loses tasks without " + unread);
        // Where one queue of several seems empty, tasks may still go that the messages of all do not need.
        long messages = service.queues.stream()
                .mapToLong(queue -> queue.visible() + queue.inFlight())
                .sum();
        checks.require(
                !sight.falselyEmpty
                        || (service.queues.size() > 1 && (to + 1L) * service.profile.slots() >= messages)
                        || !cloud.storm.alone(Trouble.FALSE_DEPTH, service, run.polledAt - 60, run.polledAt),
                NO_BLIND_SCALE_IN,
                service,
                "loses tasks on one false reading");
        checks.require(!sight.fleet.deploying(), KEEPS_WORK, service, "loses tasks during a deployment");
        checks.require(
                cloud.now() >= Profile.WINDOW_SECONDS - 2 * Run.MOST_SKEW_SECONDS,
                KEEPS_WORK,
                service,
                "loses tasks in its first window");
        // A worker that has frozen sends no report of the jobs that it last took.
        boolean clear = cloud.storm.clear(service, run.polledAt - 300, cloud.now())
                && !cloud.storm.on(Trouble.FROZEN_WORKERS, service);
        double known = run.polledAt - (clear ? REPORT_SECONDS : BLIND_SECONDS);
        long jobs = service.ecs
                .jobs()
                .filter(job -> job.task.serving() && !service.drains(job.task))
                .filter(job -> job.startedAt < known)
                .count();
        // Without reports, slots are inferred from messages in flight, and a failed job's message is one of those.
        // So is that of a task which was replaced while the scaler could not look, and one that is only held.
        boolean measurable = service.profile.sdkShare() == 1
                || (spared(service, Trouble.FAILING_JOBS)
                        && spared(service, Trouble.HELD_MESSAGES)
                        && (clear || (spared(service, Trouble.SPOT_LOSS) && spared(service, Trouble.DEPLOYMENT))));
        // Nor does SQS say which service has a shared queue's messages, so there every report must arrive.
        measurable &=
                !service.sharesQueues() || (clear && sight.evaluation.capacity().sdk() == Capacity.Coverage.ALL);
        checks.require(
                (long) to * service.profile.slots() >= jobs || !measurable,
                KEEPS_WORK,
                service,
                "is left with fewer slots than its " + jobs + " unprotected jobs");
        // Jobs of a tenth of the stop timeout are taken to fit in it. All short ones fit in a twin's.
        checks.require(
                jobs == 0
                        || service.profile.interruptible()
                        || service.profile.jobSeconds() <= (service.twin == null ? 3 : 20),
                KEEPS_WORK,
                service,
                "loses tasks beside " + jobs + " jobs that ECS could kill");
        if (to == 0) {
            checks.require(
                    cloud.now() - service.oldestSeconds() >= known,
                    KEEPS_WORK,
                    service,
                    "goes to zero beside a backlog");
            checks.require(
                    service.profile.sdkShare() > 0 || !run.sawMessages.contains(service),
                    KEEPS_WORK,
                    service,
                    "goes to zero in a run that saw messages");
        }
    }

    private void checkBudget(Run run, TroubledService service, int to) {
        if (!cloud.budgeted.contains(service)) {
            return;
        }
        int total = to;
        for (TroubledService other : cloud.budgeted) {
            if (other != service) {
                // ECS has no conditional write, so a change since the read, or too recent to show in it, may be missed.
                double since =
                        other.counts.floorKey(Math.max(0, run.polledAt - TroubledService.STALEST_COUNT_SECONDS - 1));
                int count = Collections.min(other.counts.tailMap(since).values());
                // While ECS cannot be read, the stored count is all that there is to go by.
                Set<Call> unread = run.unread(other);
                boolean byMemory = unread.contains(Call.DESCRIBE) && run.leased && !unread.contains(Call.LOAD);
                total += byMemory
                        ? Math.min(count, cloud.stored(other).durable().last().desired())
                        : count;
            }
        }
        checks.require(total <= cloud.budget, WITHIN_BOUNDS, service, "takes its budget to " + total);
    }

    private void checkGrowth(Run run, TroubledService service, int to) {
        Profile profile = service.profile;
        double now = cloud.now();
        // These guards rest on measurements, which take a few minutes and which faults may spoil.
        boolean measured = now > 240
                && profile.sdkShare() == 1
                && cloud.storm.clear(service, 0, now)
                && spared(service, Trouble.FROZEN_WORKERS);
        if (measured && profile.statesGroups()) {
            checks.require(
                    (to - 1) * profile.slots() < profile.groups(),
                    NO_USELESS_GROWTH,
                    service,
                    "grows beyond its FIFO groups");
        }
        // Until a task's rate is known, which can take 100 jobs, a count that somebody lowered is put back as it was.
        boolean putBackUnmeasured =
                run.sights.get(service).evaluation.decision().reason() == Reason.RESTORE
                        && service.queues.stream().anyMatch(queue -> queue.pickedUp() < 100);
        if (measured
                && !putBackUnmeasured
                && profile.maxRateTasks() > 0
                && profile.jobSeconds() < 20
                && spared(service, Trouble.SATURATED_DOWNSTREAM)
                && spared(service, Trouble.SLOWER_JOBS)) {
            checks.require(to <= 1.5 * profile.maxRateTasks(), NO_USELESS_GROWTH, service, "grows far beyond maxRate");
        }
        // A run that dies between the two writes of a change of sides leaves a lower count too.
        boolean halfWritten = service.twin != null && !cloud.storm.clear(service, now - 300, now);
        if ((halfWritten || !(spared(service, Trouble.COUNT_RESET) && spared(service, Trouble.COUNT_FIGHT)))
                && to <= Collections.max(service.counts.values())) {
            return; // Putting back what somebody took is not growth.
        }
        checks.require(!run.sawAlarm.contains(service), NO_USELESS_GROWTH, service, "grows while its alarm fires");
        if (measured && !cloud.storm.past(Trouble.NO_CAPACITY, service, now) && spared(service, Trouble.SPOT_DROUGHT)) {
            checks.require(
                    now - service.shortSince < 240 + 2 * cloud.pollSeconds(),
                    NO_USELESS_GROWTH,
                    service,
                    "grows although its tasks do not start");
        }
        if (measured
                && service.firstFailures >= 100
                && cloud.storm.alone(Trouble.FAILING_JOBS, service, now - 180, now)) {
            // The fuse allows the count at which it tripped, and may probe when it has too few attempts to judge by.
            checks.require(
                    to <= Collections.max(service.counts.values())
                            || run.sights.get(service).evaluation.decision().limit() == Limit.FUSE,
                    NO_USELESS_GROWTH,
                    service,
                    "grows freely although every job fails");
        }
    }

    private boolean spared(TroubledService service, Trouble trouble) {
        return !cloud.storm.touched(service, 0, cloud.now(), each -> each == trouble);
    }
}
