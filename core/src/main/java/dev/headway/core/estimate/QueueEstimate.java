package dev.headway.core.estimate;

import dev.headway.core.decision.Capacity;
import dev.headway.core.observe.MetricPoint;
import dev.headway.core.observe.QueueDepth;
import dev.headway.core.value.Tick;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has been learned of one queue's traffic.
 *
 * <p>Pickups are completions plus the rise in messages in flight, and arrivals are pickups plus the rise in visible
 * messages. Reports lag the depth by up to an interval, so the completions not yet reported are estimated, and the
 * estimate is taken back at the next poll.
 *
 * @param depth the latest reading, absent before the first
 * @param unreported completions that were estimated at that reading
 * @param uncounted completions reported since then, while the depth could not be read
 * @param unseen completions at each recent poll that a lagging depth does not show yet, oldest first
 * @param arrived arrivals between the last two readings; noise can make it negative
 * @param movedAt when a message was last picked up, or the queue last had no backlog
 * @param changedAt when the depth last showed, by itself, that somebody is consuming
 * @param doubtedAt since when readings have been left out as a {@link SuddenFall}, or 0
 * @param vanishedAt when messages last left the queue unread, or 0
 */
public record QueueEstimate(
        @Nullable QueueDepth depth,
        double readAt,
        double unreported,
        double uncounted,
        List<Double> unseen,
        double arrived,
        double movedAt,
        double changedAt,
        double doubtedAt,
        double vanishedAt,
        WaitingMessages ledger,
        ArrivalRate rate,
        JobTime jobTime) {

    public static final QueueEstimate NEW = new QueueEstimate(
            null, 0, 0, 0, List.of(), 0, 0, 0, 0, 0, WaitingMessages.EMPTY, ArrivalRate.NONE, JobTime.NONE);

    /** Below this many completions a poll, they seldom coincide with an arrival, and the depth shows each one. */
    private static final double RARE = 0.3;

    /** Beside workers that are less busy than this, no message waits for a slot, whatever the depth says. */
    static final double FULL = 0.7;

    /**
     * The inputs of one poll.
     *
     * @param depth absent if it could not be read
     * @param sudden whether SQS showed a {@link SuddenFall}; the depth is then absent until it has lasted
     * @param urgent whether there is no time left to see if a few slow jobs are only that
     * @param share this queue's part of the service's messages in flight
     * @param part the service's part of this queue, which is under 1 if others consume it too
     * @param deletions newly read from CloudWatch, usually none
     */
    public record Seen(
            @Nullable QueueDepth depth,
            boolean sudden,
            boolean urgent,
            QueueReports reported,
            double share,
            double part,
            List<MetricPoint> deletions) {}

    public QueueEstimate advance(Seen seen, FleetEstimate fleet, double guessedJobSeconds, Tick tick) {
        QueueReports reported = seen.reported();
        QueueDepth now = seen.depth();
        JobTime job = jobTime.add(reported.busySeconds(), reported.finished(), tick.elapsed() / tick.minute())
                .withDeletions(seen.deletions());
        if (now != null && now.visible() > 0 && seen.urgent()) {
            job = job.afterSlowdown(seen.part() * (double) now.inFlight(), tick.now());
        }
        if (now == null) {
            return new QueueEstimate(
                    depth,
                    readAt,
                    unreported,
                    uncounted + reported.throughput(),
                    unseen,
                    0,
                    reported.started() > 0 ? tick.now() : movedAt,
                    changedAt,
                    seen.sudden() && doubtedAt == 0 ? tick.now() : doubtedAt,
                    vanishedAt,
                    ledger,
                    rate,
                    job);
        }
        if (depth == null) {
            WaitingMessages first = WaitingMessages.EMPTY.advance(0, now.visible(), true, tick.previous(), tick);
            return new QueueEstimate(
                    now, tick.now(), 0, 0, List.of(), 0, tick.now(), tick.now(), 0, 0, first, rate, job);
        }
        double seconds = tick.now() - readAt;
        double parked = (double) fleet.memory().holders().parked() * seen.share();
        double meanInFlight = Math.max(0, (double) (depth.inFlight() + now.inFlight()) / 2 - parked);
        boolean withoutSdk = fleet.capacity().sdk() == Capacity.Coverage.NONE;
        if (withoutSdk) {
            job = job.withInFlight(meanInFlight, readAt, tick.now());
        }
        if (reported.finished() > 0 && (double) Math.min(depth.visible(), now.visible()) > reported.finished()) {
            job = job.withTimeBetween(reported.freeSeconds(), reported.finished());
        }
        double jobSeconds = job.seconds(guessedJobSeconds);
        double ownSilentSlots = withoutSdk && fleet.capacity().ready() > 0
                ? meanInFlight * seen.part()
                : fleet.silentSlots() * seen.share();
        double silentSlots = ownSilentSlots + meanInFlight * (1 - seen.part());
        double guessed = (silentSlots * Math.min(seconds, 5 * tick.minute()) + fleet.lostSlotSeconds() * seen.share())
                / jobSeconds;
        boolean depthShowsEach = withoutSdk && guessed < RARE;
        if (depthShowsEach) {
            // Fractions of a job would wear away the age of a message that is really still waiting.
            guessed = (double) Math.max(0, depth.visible() + depth.inFlight() - now.visible() - now.inFlight());
        }
        // Past completions were guessed from the old job time. Multiplied by a longer one they would be a load that
        // never was.
        double guessedBefore = withoutSdk ? silentSlots / jobTime.seconds(guessedJobSeconds) : 0;
        double overstated = guessedBefore * seconds < RARE ? 0 : Math.max(0, guessedBefore - silentSlots / jobSeconds);
        double onTheirWay = fleet.unreportedSlotSeconds() * seen.share() / jobSeconds;
        List<Double> stillUnseen = new ArrayList<>(unseen);
        stillUnseen.add(uncounted + reported.throughput() + guessed + onTheirWay - unreported);
        double finished = 0;
        while (stillUnseen.size() > fleet.memory().lag().polls()) {
            finished += stillUnseen.remove(0);
        }
        // While the lag is taken to grow no completions fall due, which is no sign that arrivals have stopped.
        boolean lagGrows = stillUnseen.size() > unseen.size();
        double pickups = finished + (double) (now.inFlight() - depth.inFlight());
        double arrivals = seen.sudden() || lagGrows
                ? rate.current() * seconds
                : pickups + (double) (now.visible() - depth.visible());

        boolean changed = now.visible() < depth.visible() || now.inFlight() > depth.inFlight();
        // The part that is put down to another service is no sign of progress, as its workers may have hung.
        boolean moved =
                changed || depth.visible() == 0 || reported.started() > 0 || (ownSilentSlots > 0 && !depthShowsEach);
        boolean deleted = now.visible() + now.inFlight() < depth.visible() + depth.inFlight();
        boolean emptied = now.inFlight() > 0 || pickups > 0 || reported.started() > 0;
        double lastChange = changed || deleted || now.inFlight() == 0 ? tick.now() : changedAt;
        // With nobody in sight who could have taken a message, a guess must not make a stalled backlog look young.
        boolean mayHang = fleet.memory().silentSince() > 0 && tick.now() - lastChange >= tick.settling();
        boolean onlyEnded = reported.finished() > 0 && silentSlots == 0;
        boolean unattended = (meanInFlight == 0 || mayHang || onlyEnded) && !changed && reported.started() == 0;
        boolean expiring = now.settings() != null
                && ledger.oldestAge(tick.now()) >= (double) now.settings().retentionSeconds();
        return new QueueEstimate(
                now,
                tick.now(),
                onTheirWay,
                0,
                stillUnseen,
                arrivals,
                moved ? tick.now() : movedAt,
                lastChange,
                0,
                seen.sudden() || expiring ? tick.now() : vanishedAt,
                ledger.advance(unattended ? Math.min(0, pickups) : pickups, now.visible(), emptied, readAt, tick),
                rate.corrected(-overstated).add(arrivals, seconds, tick),
                job);
    }

    /** At the latest reading; 0 before the first. */
    public long inFlight() {
        return depth == null ? 0 : depth.inFlight();
    }

    /** The messages that are waiting now. A lagging depth is brought up to date with the rate and the workers' counts. */
    public List<WaitingMessages.Cohort> waiting(Capacity capacity, Tick tick) {
        if (depth == null) {
            return List.of();
        }
        List<WaitingMessages.Cohort> shown = ledger.newest((double) depth.visible());
        if (unseen.isEmpty()) {
            return shown;
        }
        if (capacity.starting() == 0 && capacity.busySlots() < FULL * capacity.ready() * capacity.slotsPerTask()) {
            return List.of();
        }
        double lag = unseen.size() * tick.poll();
        List<WaitingMessages.Cohort> cohorts = new ArrayList<>();
        shown.forEach(cohort ->
                cohorts.add(new WaitingMessages.Cohort(cohort.from() - lag, cohort.to() - lag, cohort.messages())));
        if (capacity.ready() > 0) {
            cohorts.add(new WaitingMessages.Cohort(tick.now() - lag, tick.now(), Math.max(1, rate.current() * lag)));
        }
        WaitingMessages all = new WaitingMessages(cohorts, 0, 0);
        return all.newest(Math.max(
                1,
                all.waiting() - unseen.stream().mapToDouble(Double::doubleValue).sum()));
    }
}
