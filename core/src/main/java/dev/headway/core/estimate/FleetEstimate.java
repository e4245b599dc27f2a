package dev.headway.core.estimate;

import dev.headway.core.config.InitialGuesses;
import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.Departure;
import dev.headway.core.observe.Fleet;
import dev.headway.core.value.Seconds;
import dev.headway.core.value.Tick;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A service's tasks at one poll, reconciled from ECS's counts, the launches under way and the workers' reports. ECS
 * calls a task running before its app takes messages, and goes on doing so while it drains.
 *
 * @param silentSlots slots at work on tasks that send no reports
 * @param unreportedSlotSeconds slot time that reports on their way will account for
 * @param lostSlotSeconds slot time that no report will account for
 */
public record FleetEstimate(
        FleetMemory memory,
        Capacity capacity,
        double silentSlots,
        double unreportedSlotSeconds,
        double lostSlotSeconds) {

    /** How long past its usual start-up a running task may stay silent before it is taken to have no SDK. */
    private static final double PATIENCE_MINUTES = 3;

    /** Of slots that stay unused beside a backlog, and so are probably not there. A fifth goes every 10 s. */
    private static final double EXCESS_LEFT_AFTER_A_MINUTE = StrictMath.pow(0.8, 6);

    /**
     * The inputs of one poll.
     *
     * @param fleet absent if ECS could not be read
     * @param leaving the tasks that the orders name
     * @param longIdle whether nothing has been in flight for long enough that tasks which send no reports count as idle
     */
    public record Seen(
            @Nullable Fleet fleet,
            KnownWorkers.Update reports,
            List<Departure> leaving,
            long visible,
            long inFlight,
            boolean longIdle) {}

    public static FleetEstimate of(FleetMemory before, Seen seen, InitialGuesses guesses, Tick tick) {
        WorkerTotals workers = WorkerTotals.of(seen.reports().roster(), seen.leaving(), tick);
        Fleet fleet = seen.fleet() != null ? seen.fleet() : assumed(workers, before);
        // A draining task whose last report was lost must not stand for one that serves.
        int working = Math.max(fleet.running() - workers.notServing(), Math.min(workers.serving(), fleet.running()));
        // A deployment's pending tasks are replacements, and the old ones serve meanwhile.
        int pending = fleet.deploying() ? 0 : fleet.pending();
        int others = fleet.deploying() ? workers.serving() : working + pending;
        int draining = Math.max(0, Math.min(workers.draining(), fleet.desired() - others));
        int places = fleet.desired() - draining;
        int up = Math.max(0, Math.min(working, places - pending));
        int reporting = Math.min(workers.serving(), up);
        double guess = guesses.startupTime() == null ? tick.minute() : Seconds.of(guesses.startupTime());

        Launches launches = before.launches();
        for (KnownWorkers.Fresh fresh : seen.reports().fresh()) {
            if (fresh.newTask() && !fleet.deploying()) {
                launches = launches.readyAt(
                        Seconds.ofMillis(fresh.report().activity().toMillis()));
            }
        }
        int notUp = places - up;
        launches = launches.withoutOldest(Math.max(0, launches.count() - (places - reporting)));
        launches = launches.resized(Math.max(0, notUp - launches.count()), tick.now());
        int booting = launches.count() - notUp;
        boolean usesSdk = workers.serving() > 0 || before.usesSdk();
        if (usesSdk) {
            // Where other tasks are silent too, silence is less likely to be a slow boot.
            double patience = (places - launches.count() > reporting ? 1 : PATIENCE_MINUTES) * tick.minute();
            double longAgo = tick.now() - launches.startupSeconds(guess) - patience;
            launches = launches.withoutOldest(Math.min(booting, launches.requestedBefore(longAgo)));
        } else {
            for (int task = 0; task < booting; task++) {
                launches = launches.readyAt(tick.now() - Math.min(tick.elapsed(), tick.poll()) / 2);
            }
        }
        int ready = Math.max(0, places - launches.count());
        usesSdk &= reporting > 0 || ready == 0;

        double silentSince = silentSince(before, workers, seen, tick);
        // Reports tell jobs from parked messages, and workers that fell silent in mid-job still hold theirs.
        Integer concurrency = usesSdk || silentSince > 0 ? null : guesses.concurrency();
        InFlightHolders holders = (seen.fleet() == null
                        ? before.holders()
                        : before.holders().advance(fleet, tick))
                .withDepth(seen.visible(), seen.inFlight(), concurrency);
        long inFlight = seen.inFlight() - holders.parked();
        double slotsPerTask = slotsPerTask(before, workers, seen, fleet, holders, tick);
        double slots = slotsPerTask > 0 ? slotsPerTask : Objects.requireNonNullElse(guesses.concurrency(), 1);
        double unexplained = Math.max(0, inFlight - workers.busy() - workers.drainingBusy());
        // A task that was killed while it drained is still believed in, and must not stand for one that is at work.
        int mayWork = Math.max(0, Math.min(fleet.running(), places - pending));
        double busy = reporting == 0 || (seen.longIdle() && workers.busy() == 0)
                ? (double) inFlight
                : workers.busy() + Math.max(0, mayWork - workers.serving()) * slots;
        // ECS may yet stop an idle worker rather than a silent one. And an idle worker that has gone may be standing in
        // for a busy one whose reports do not arrive.
        double unheardSlots = !workers.drains() && holders.justFell(tick)
                ? unexplained
                : (fleet.running() - workers.serving() - workers.notServing()) * slots;
        busy = Math.max(busy, workers.busy() + Math.min(unexplained, unheardSlots));
        Capacity.Coverage sdk =
                !usesSdk ? Capacity.Coverage.NONE : ready > reporting ? Capacity.Coverage.SOME : Capacity.Coverage.ALL;
        Capacity capacity = new Capacity(
                sdk,
                ready,
                launches.count(),
                draining,
                slots,
                Math.min(busy, mayWork * slots),
                launches.startupSeconds(guess),
                usesSdk && reporting == up && workers.drains());
        DepthLag lag = sdk == Capacity.Coverage.ALL
                ? before.lag().add(workers.busy() + workers.drainingBusy(), seen.inFlight(), tick)
                : before.lag();
        int silentTasks = Math.max(0, (usesSdk ? ready : fleet.running()) - workers.serving());
        return new FleetEstimate(
                new FleetMemory(
                        seen.reports().roster(),
                        launches,
                        lag,
                        holders,
                        slotsPerTask,
                        usesSdk,
                        // Only ECS can show that there are no other tasks.
                        (seen.fleet() != null || before.allNamed())
                                && workers.named()
                                && reporting > 0
                                && reporting == fleet.desired()
                                && !fleet.deploying(),
                        silentSince),
                capacity,
                // Without reports, tasks that ECS has stopped counting may still be finishing jobs.
                usesSdk || silentTasks == 0 ? Math.min(unexplained, silentTasks * slots) : unexplained,
                workers.unreportedSlotSeconds(),
                workers.lostSlotSeconds());
    }

    FleetEstimate withoutDraining() {
        Capacity exposed = new Capacity(
                capacity.sdk(),
                capacity.ready(),
                capacity.starting(),
                capacity.draining(),
                capacity.slotsPerTask(),
                capacity.busySlots(),
                capacity.startupSeconds(),
                false);
        return new FleetEstimate(memory, exposed, silentSlots, unreportedSlotSeconds, lostSlotSeconds);
    }

    private static Fleet assumed(WorkerTotals workers, FleetMemory before) {
        int starting = before.launches().count();
        return new Fleet(workers.serving() + starting, workers.serving() + workers.notServing(), starting, false);
    }

    /** Workers state their slots. Failing that, a backlog fills every slot, and shows how many there are. */
    private static double slotsPerTask(
            FleetMemory before, WorkerTotals workers, Seen seen, Fleet fleet, InFlightHolders holders, Tick tick) {
        if (workers.serving() > 0 && workers.slotsKnown()) {
            return (double) workers.slots() / workers.serving();
        }
        if (workers.serving() == 0
                && (before.usesSdk() || fleet.running() == 0 || fleet.running() < fleet.desired() - fleet.pending())) {
            return before.slotsPerTask();
        }
        double inFlight = (double) (seen.inFlight() - holders.parked());
        double inUse =
                workers.serving() > 0 ? (double) workers.slots() / workers.serving() : inFlight / fleet.running();
        if (inUse < 1) {
            return before.slotsPerTask();
        }
        boolean full = seen.visible() > 0 && before.slotsPerTask() > 0;
        double surelyInUse = workers.serving() > 0 ? inUse : inFlight / Math.max(fleet.running(), holders.tasks());
        double kept = StrictMath.pow(EXCESS_LEFT_AFTER_A_MINUTE, tick.poll() / tick.minute());
        return full && inUse < before.slotsPerTask()
                ? inUse + (before.slotsPerTask() - inUse) * kept
                : Math.max(Math.max(1, surelyInUse), before.slotsPerTask());
    }

    private static double silentSince(FleetMemory before, WorkerTotals workers, Seen seen, Tick tick) {
        if (workers.serving() + workers.notServing() > 0) {
            return 0;
        }
        // Idle workers are given longer, so the last to fall silent need not be one that holds the messages.
        boolean inMidJob = workers.lostSlotSeconds() > 0 || (workers.fellSilent() && seen.inFlight() > 0);
        return inMidJob ? tick.now() : before.silentSince();
    }
}
