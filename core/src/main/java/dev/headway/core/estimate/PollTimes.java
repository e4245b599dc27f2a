package dev.headway.core.estimate;

import dev.headway.core.observe.Observation;
import dev.headway.core.observe.QueueDepth;

/**
 * When things last happened in the polling of a service. A time is 0 if there is none.
 *
 * @param emptySince since when all its queues have been empty
 * @param historyReadAt when CloudWatch was last asked for its queues' deletions
 */
public record PollTimes(double firstPolledAt, double polledAt, double emptySince, double historyReadAt) {
    static final PollTimes NEW = new PollTimes(0, 0, 0, 0);

    PollTimes advance(Observation seen, double now) {
        boolean empty = seen.allDepthsRead() && seen.depths().values().stream().allMatch(QueueDepth::empty);
        return new PollTimes(
                firstPolledAt > 0 ? firstPolledAt : now,
                now,
                !empty ? 0 : emptySince > 0 ? emptySince : now,
                seen.metrics().deletions().isEmpty() ? historyReadAt : now);
    }

    /** For how long the polls have gone on. */
    public double watchedSeconds() {
        return polledAt - firstPolledAt;
    }

    /** How long all the queues had been empty at the latest poll; negative if one was not. */
    double emptySeconds() {
        return emptySince > 0 ? polledAt - emptySince : -1;
    }

    /** Takes in any messages that later polls saw, although those polls could not be stored. */
    public PollTimes followedBy(PollTimes unsaved) {
        double empty = emptySince == 0 || unsaved.emptySince == 0 ? 0 : Math.max(emptySince, unsaved.emptySince);
        return new PollTimes(firstPolledAt, polledAt, empty, historyReadAt);
    }

    /** Without what is true only for as long as the polls go on. */
    public PollTimes interrupted() {
        return new PollTimes(0, polledAt, 0, historyReadAt);
    }
}
