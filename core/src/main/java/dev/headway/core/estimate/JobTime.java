package dev.headway.core.estimate;

import dev.headway.core.observe.MetricPoint;
import java.util.ArrayList;
import java.util.List;

/**
 * Mean job time, as busy slot-seconds over completions, so that jobs which are still running count. Worker reports give
 * both. Without them, in-flight messages give the slot-seconds and CloudWatch, minutes later, the completions.
 *
 * @param between slot time from one job to the next while there was a backlog
 * @param slow the latest work, for as long as it has been far slower than the mean
 * @param usual the mean before that work began to raise it
 * @param slowedAt when the mean was last replaced by that, or 0
 * @param quickest the lowest that the mean has lately been, which is how fast jobs may be again after a hang
 * @param readingGap the seconds between the readings of messages in flight that the mean rests on; 0 if on reports
 * @param unmatched in-flight time for the minutes that CloudWatch has yet to publish
 */
public record JobTime(
        FadingAverage measured,
        FadingAverage between,
        FadingAverage slow,
        double usual,
        double slowedAt,
        double quickest,
        double readingGap,
        List<BusyMinute> unmatched) {
    static final JobTime NONE =
            new JobTime(FadingAverage.NONE, FadingAverage.NONE, FadingAverage.NONE, 0, 0, 1, 0, List.of());

    /** CloudWatch is at most this many minutes behind in normal running. */
    public static final int MINUTES_BEHIND = 6;

    static final double REMEMBERED_JOBS = 500;

    private static final double AMPLE_JOBS = 100;
    private static final double FAR_SLOWER = 3;
    private static final double FEWEST_SLOW_JOBS = 5;

    /** However their lengths are spread, a third of all jobs end within this many times their mean. */
    private static final double OVERDUE = 1.5;
    /** A slot that is free for longer beside a backlog is not waiting for SQS, and more tasks would not help. */
    private static final double LONGEST_ROUND_TRIPS = 0.1;

    private static final double SHORTEST_SECONDS = 0.0005;

    private static final double STANDARD_ERRORS = 3;

    /** Message-seconds in flight during the {@code watched} part of one minute of the clock. */
    public record BusyMinute(long minute, double slotSeconds, double watched, double readingGap) {}

    public boolean known() {
        return measured.weight() >= 1;
    }

    /**
     * Whether so many jobs have finished, for each that is still running, that those cannot inflate the mean much. A
     * running job adds only time.
     */
    public boolean outweighs(long running, int finishedForEach) {
        return known() && measured.weight() >= Math.min(finishedForEach * (double) running, AMPLE_JOBS);
    }

    /** Whether CloudWatch could teach it anything. */
    public boolean awaitsDeletions() {
        return unmatched.stream().anyMatch(minute -> minute.slotSeconds() > 0);
    }

    /** The mean. Until a job has finished, the guess, or the time worked so far if that is longer. */
    public double seconds(double guess) {
        // Readings that caught no job count as half of one, or the first to catch one would imply a flood of jobs.
        double mean = Math.max(measured.sum(), readingGap / 2) / measured.weight();
        return Math.max(SHORTEST_SECONDS, known() ? mean : Math.max(guess, measured.sum()));
    }

    /** What the mean would be if so many running jobs all ended now. */
    double leastSeconds(long running) {
        return measured.sum() / Math.max(1, measured.weight() + (double) running);
    }

    /**
     * The most that a {@link #known} mean can plausibly be. Readings catch short jobs only by chance, so the number that
     * they caught is a Poisson count, whose square root has a standard error of a half.
     */
    double longestPlausibleSeconds() {
        double root = Math.sqrt(measured.sum() + readingGap) + STANDARD_ERRORS / 2 * Math.sqrt(readingGap);
        return readingGap > 0 ? root * root / measured.weight() : seconds(0);
    }

    /** Takes in reported work. The past fades by jobs on a quiet queue, and by time on a busy one. */
    JobTime add(double slotSeconds, double finished, double minutes) {
        return add(slotSeconds, finished, minutes, 0);
    }

    private JobTime add(double slotSeconds, double finished, double minutes, double gap) {
        FadingAverage mean = measured.add(slotSeconds, finished, Math.min(finished / REMEMBERED_JOBS, minutes));
        FadingAverage latest = slow.add(slotSeconds, finished, 0);
        double before = slow.sum() > 0 ? usual : seconds(0);
        return new JobTime(
                mean,
                between,
                known() && latest.sum() > FAR_SLOWER * before * latest.weight() ? latest : FadingAverage.NONE,
                before,
                slowedAt,
                known() ? Math.min(seconds(0), quickest * (1 + minutes / 60)) : quickest,
                finished > 0 ? readingGap + (gap - readingGap) * finished / mean.weight() : readingGap,
                unmatched);
    }

    /** Forgets the past at once if the latest jobs, those {@code inFlight} among them, are surely far slower. */
    JobTime afterSlowdown(double inFlight, double now) {
        // Without reports, messages in flight may be only held. Once they are overdue, the jobs that ended tell more.
        boolean overdue = readingGap > 0 && slow.weight() >= 1 && slow.sum() > OVERDUE * usual * inFlight;
        double running = overdue ? 0 : inFlight;
        double jobs = slow.weight() + running;
        // Running jobs are half done on average, and will count again when they end.
        double done = Math.max(1, jobs - running / 2);
        return slow.sum() > FAR_SLOWER * usual * Math.max(jobs, FEWEST_SLOW_JOBS) && slow.sum() / done > seconds(0)
                ? new JobTime(
                        new FadingAverage(slow.sum(), done),
                        between,
                        FadingAverage.NONE,
                        usual,
                        now,
                        quickest,
                        readingGap,
                        unmatched)
                : this;
    }

    /** Takes in the slot time that went unused although messages were waiting throughout. */
    JobTime withTimeBetween(double slotSeconds, double finished) {
        return new JobTime(
                measured,
                between.add(slotSeconds, finished, 0.1),
                slow,
                usual,
                slowedAt,
                quickest,
                readingGap,
                unmatched);
    }

    /** The slot time that a message takes: its job, and the calls that receive and delete it. */
    public double slotSeconds(double guess) {
        return seconds(guess) + Math.min(LONGEST_ROUND_TRIPS, between.or(0));
    }

    JobTime withInFlight(double messages, double from, double to) {
        List<BusyMinute> next = new ArrayList<>(unmatched);
        long last = (long) (to / 60);
        double gap = to - Math.max(from, 60.0 * (double) (last - 1));
        for (long minute = Math.max((long) (from / 60), last - 1); minute <= last; minute++) {
            double span = Math.min(to, 60.0 * (double) (minute + 1)) - Math.max(from, 60.0 * (double) minute);
            BusyMinute begun = !next.isEmpty() && next.get(next.size() - 1).minute() == minute
                    ? next.remove(next.size() - 1)
                    : new BusyMinute(minute, 0, 0, 0);
            next.add(new BusyMinute(
                    minute,
                    begun.slotSeconds() + messages * span,
                    begun.watched() + span,
                    Math.max(begun.readingGap(), gap)));
        }
        next.removeIf(busy -> busy.minute() < last - MINUTES_BEHIND);
        return new JobTime(measured, between, slow, usual, slowedAt, quickest, readingGap, next);
    }

    JobTime withDeletions(List<MetricPoint> published) {
        JobTime next = this;
        List<BusyMinute> left = new ArrayList<>(unmatched);
        for (MetricPoint minute : published) {
            for (BusyMinute busy : unmatched) {
                if (busy.minute() == minute.minute().getEpochSecond() / 60 && left.remove(busy)) {
                    next = next.add(busy.slotSeconds(), minute.value() * busy.watched() / 60, 0.5, busy.readingGap());
                }
            }
        }
        return new JobTime(
                next.measured, between, next.slow, next.usual, slowedAt, next.quickest, next.readingGap, left);
    }
}
