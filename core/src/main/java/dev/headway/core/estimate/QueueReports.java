package dev.headway.core.estimate;

import dev.headway.core.value.Seconds;
import dev.headway.protocol.Activity;
import dev.headway.protocol.Histogram;
import dev.headway.protocol.HistogramBuilder;
import dev.headway.protocol.QueueActivity;
import dev.headway.protocol.QueueId;
import dev.headway.protocol.WorkerStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the new reports say of one queue.
 *
 * @param started without those in very late reports, which do not show that messages are being taken now
 * @param throughput completions, with lost reports made up for and very late ones left out
 * @param freeSeconds this queue's part of the slot time that serving workers spent on no job
 */
public record QueueReports(
        double started,
        double finished,
        double failed,
        double throughput,
        double busySeconds,
        double freeSeconds,
        Histogram pickups,
        Histogram jobTimes) {
    public static final QueueReports NOTHING = new QueueReports(0, 0, 0, 0, 0, 0, Histogram.EMPTY, Histogram.EMPTY);

    public static Map<QueueId, QueueReports> byQueue(List<KnownWorkers.Fresh> reports) {
        Map<QueueId, Sum> sums = new HashMap<>();
        for (KnownWorkers.Fresh fresh : reports) {
            Activity all = fresh.report().activity();
            WorkerStatus status = fresh.report().status();
            long freeMillis = Math.max(0, status.slots() * (all.toMillis() - all.fromMillis()) - all.busyMillis());
            double freePerBusy = status.phase() == WorkerStatus.Phase.SERVING && all.busyMillis() > 0
                    ? (double) freeMillis / (double) all.busyMillis()
                    : 0;
            for (QueueActivity activity : all.queues()) {
                sums.computeIfAbsent(activity.queue(), queue -> new Sum())
                        .add(activity, fresh.intervals(), freePerBusy);
            }
        }
        Map<QueueId, QueueReports> reported = new HashMap<>();
        sums.forEach((queue, sum) -> reported.put(
                queue,
                new QueueReports(
                        sum.started,
                        sum.finished,
                        sum.failed,
                        sum.throughput,
                        sum.busySeconds,
                        sum.freeSeconds,
                        sum.pickups.build(),
                        sum.jobTimes.build())));
        return reported;
    }

    /** How many of these pickups had waited longer than this. */
    double slowerThan(double seconds) {
        return (double) pickups.countFrom(Math.round(1000 * seconds));
    }

    private static final class Sum {
        private final HistogramBuilder pickups = new HistogramBuilder();
        private final HistogramBuilder jobTimes = new HistogramBuilder();
        private double started;
        private double finished;
        private double failed;
        private double throughput;
        private double busySeconds;
        private double freeSeconds;

        void add(QueueActivity activity, double intervals, double freePerBusy) {
            started += intervals > 0 ? (double) activity.started() : 0;
            finished += (double) activity.finished();
            failed += (double) activity.failed();
            throughput += (double) activity.finished() * intervals;
            busySeconds += Seconds.ofMillis(activity.busyMillis());
            freeSeconds += Seconds.ofMillis(activity.busyMillis()) * freePerBusy;
            pickups.merge(activity.pickup());
            jobTimes.merge(activity.jobTime());
        }
    }
}
