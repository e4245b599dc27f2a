package dev.headway.core.estimate;

import dev.headway.core.config.QueueConfig;
import dev.headway.core.config.ServiceConfig;
import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.QueueFigures;
import dev.headway.core.observe.Observation;
import dev.headway.core.observe.QueueDepth;
import dev.headway.core.value.Seconds;
import dev.headway.core.value.Tick;
import dev.headway.protocol.QueueId;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Advances each queue's estimates by one observation, and derives the figures that the later steps use. */
final class QueueEstimator {
    /** The order between groups outlasts the backlog that showed it, and planning for it keeps another from forming. */
    private static final double OVERTAKING_FADE_MINUTES = 240;

    /** Without reports, arrivals are worked out from the job time. A rise by this factor voids the earlier ones. */
    private static final double RECOUNTED_ABOVE = 1.5;

    private final Observation seen;
    private final Measurements before;
    private final FleetEstimate tasks;
    private final Map<QueueId, QueueReports> reports;
    private final Tick tick;
    private final long inFlight;
    private final double guessedJobSeconds;
    private final boolean busiestQueueGone;

    QueueEstimator(
            Observation seen, Measurements before, FleetEstimate tasks, Map<QueueId, QueueReports> reports, Tick tick) {
        this.seen = seen;
        this.before = before;
        this.tasks = tasks;
        this.tick = tick;
        this.reports = reports;
        inFlight = seen.total(QueueDepth::inFlight);
        Duration guess = seen.config().guesses().jobTime();
        guessedJobSeconds = guess == null ? tick.minute() / 6 : Seconds.of(guess);
        busiestQueueGone = before.queues().entrySet().stream()
                .max(Comparator.comparingDouble(
                        each -> each.getValue().traffic().rate().usual()))
                .map(Map.Entry::getKey)
                .filter(busiest -> !seen.mayBeUnlisted(busiest)
                        && seen.config().queues().stream()
                                .noneMatch(queue -> queue.id().equals(busiest)))
                .isPresent();
    }

    QueueMemory advance(QueueConfig queue) {
        QueueMemory last = before.queue(queue.id());
        QueueDepth depth = seen.depths().get(queue.id());
        QueueReports news = reportsOn(queue);
        double share = depth == null || inFlight == 0
                ? 1.0 / seen.config().queues().size()
                : (double) depth.inFlight() / (double) inFlight;
        boolean sudden = depth == null
                ? seen.doubted().contains(queue.id())
                : SuddenFall.shows(last.traffic(), depth, news, seen.reportsRead(), before.fleet(), tick);
        // Without reports the age rests on the job time, so it cannot say whether that needs replacing.
        double mayHaveWaited = tasks.capacity().sdk() == Capacity.Coverage.NONE && last.backlogSince() > 0
                ? tick.now() - last.backlogSince()
                : last.traffic().ledger().oldestAge(tick.now());
        boolean urgent = mayHaveWaited + 2 * tasks.capacity().startupSeconds() >= Seconds.of(queue.target()) * 2 / 3;
        QueueEstimate.Seen input = new QueueEstimate.Seen(
                depth,
                sudden,
                urgent,
                news,
                share,
                seen.partOf(queue.id()),
                seen.metrics().deletions().getOrDefault(queue.id(), List.of()));
        double since = last.backlogSince();
        QueueEstimate traffic = last.traffic().advance(input, tasks, guessedJobSeconds, tick);
        return new QueueMemory(
                traffic,
                last.pickups().add(news.pickups(), Seconds.of(seen.config().window()), tick.now()),
                last.spread().add(news.jobTimes()),
                depth == null ? last.delayed() : last.delayed().advance(depth, tick),
                depth == null ? since : depth.visible() == 0 ? 0 : since > 0 ? since : tick.now(),
                queue.id().fifo() && overtaken(news, traffic) ? tick.now() : last.overtakenAt(),
                reports.containsKey(queue.id()) ? tick.now() : last.reportedAt(),
                news.started() > 0 ? tick.now() : last.pickedUpAt());
    }

    /** Whether most of the reported pickups went ahead of a message that more tasks could have taken. */
    private boolean overtaken(QueueReports news, QueueEstimate traffic) {
        // A pickup can be a poll old when it is reported, and the report a poll old when it is read.
        double oldestThen = traffic.ledger().oldestAge(tick.now()) - 2 * tick.poll();
        long pickups = news.pickups().count();
        return pickups > 0
                && 2 * news.slowerThan(oldestThen) <= (double) pickups
                && !ServiceLoad.slotsGoUnused((double) inFlight, tasks.capacity());
    }

    /** The service's own part of the queue's work. */
    QueueLoad load(QueueConfig queue, QueueMemory memory) {
        QueueEstimate traffic = memory.traffic();
        double part = seen.partOf(queue.id());
        List<WaitingMessages.Cohort> waiting = traffic.waiting(tasks.capacity(), tick).stream()
                .map(cohort -> cohort.times(part))
                .toList();
        return new QueueLoad(
                queue.id(),
                Seconds.of(queue.target()),
                part,
                waiting,
                memory.delayed(),
                traffic.unseen().size() * tick.poll(),
                traffic(queue, traffic, waiting),
                new QueueLoad.Jobs(
                        traffic.jobTime().slotSeconds(guessedJobSeconds),
                        traffic.jobTime().known() || seen.config().guesses().jobTime() != null,
                        memory.spread().unevenness()),
                traffic.inFlight(),
                queue.id().fifo() ? fifo(memory) : null);
    }

    /** Workers report each wait. Where they do not, a message is late if it is still there at the poll nearest its deadline. */
    private QueueLoad.Traffic traffic(QueueConfig queue, QueueEstimate traffic, List<WaitingMessages.Cohort> waiting) {
        double part = seen.partOf(queue.id());
        double target = Seconds.of(queue.target());
        double arrived = traffic.arrived() * part;
        ArrivalRate rate = traffic.rate().times(part);
        QueueReports news = reportsOn(queue);
        boolean waitsUnmeasured = news.started() > 0 && news.pickups().count() == 0;
        boolean reported = tasks.capacity().sdk() != Capacity.Coverage.NONE;
        if (reported && !waitsUnmeasured) {
            return new QueueLoad.Traffic(
                    arrived, busiestQueueGone, rate, (double) news.pickups().count(), news.slowerThan(target));
        }
        double due = tick.now() + tick.poll() / 2 - target;
        double late = waiting.stream()
                .mapToDouble(cohort -> cohort.between(due - tick.elapsed(), due))
                .sum();
        double earlierJob = before.queue(queue.id()).traffic().jobTime().seconds(guessedJobSeconds);
        boolean recounted = busiestQueueGone
                || (!reported && traffic.jobTime().seconds(guessedJobSeconds) > RECOUNTED_ABOVE * earlierJob);
        return new QueueLoad.Traffic(arrived, recounted, rate, Math.max(0, arrived), late);
    }

    private QueueLoad.Fifo fifo(QueueMemory memory) {
        double since = memory.backlogSince();
        double minutes = (tick.now() - memory.overtakenAt()) / tick.minute();
        return new QueueLoad.Fifo(
                since > 0 ? tick.now() - since : 0,
                memory.overtakenAt() > 0 ? StrictMath.exp(-Math.max(0, minutes) / OVERTAKING_FADE_MINUTES) : 0,
                1);
    }

    QueueFigures figures(QueueConfig queue, QueueMemory memory, QueueDepth depth) {
        ServiceConfig config = seen.config();
        QueueEstimate traffic = memory.traffic();
        Optional<PickupWindow.Reading> pickup =
                memory.pickups().percentile(config.percentile(), Seconds.of(config.window()), tick.now());
        return new QueueFigures(
                queue.id(),
                Seconds.of(queue.target()),
                config.percentile(),
                pickup.map(PickupWindow.Reading::seconds).orElse(null),
                pickup.map(PickupWindow.Reading::samples).orElse(0L),
                traffic.ledger().oldestAge(tick.now()),
                depth.visible(),
                depth.inFlight(),
                depth.delayed(),
                traffic.rate().current(),
                traffic.jobTime().seconds(guessedJobSeconds));
    }

    private QueueReports reportsOn(QueueConfig queue) {
        return reports.getOrDefault(queue.id(), QueueReports.NOTHING);
    }
}
