package dev.headway.core.estimate;

import dev.headway.core.decision.Decision;
import dev.headway.core.decision.Evaluation;
import dev.headway.core.decision.Limit;
import dev.headway.core.decision.Reason;
import dev.headway.core.observe.Fleet;
import dev.headway.core.observe.ServiceOverride;
import dev.headway.core.value.Tick;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What Headway last decided and wrote, by which it tells its own changes of the desired count from somebody else's.
 *
 * @param desired the count as Headway last saw or set it
 * @param override the one that applied to the decision
 * @param write the latest decision that ECS accepted, until a read has had time to show it
 */
public record LastDecision(
        int desired,
        @Nullable Decision decision,
        @Nullable ServiceOverride override,
        @Nullable Write write) {
    public static final LastDecision NONE = new LastDecision(0, null, null, null);

    /** A change of the desired count. */
    public record Write(int from, int to, double at) {
        /** Whether a read could still show the count from before it. */
        public boolean mayBeUnseen(Tick tick) {
            return tick.now() - at < Math.min(1.5 * tick.poll(), tick.minute() / 4);
        }
    }

    /** The count that Headway last left. A lower one that it decided on is its own, as ECS's reply may have been lost. */
    public int expected() {
        return decision == null ? 0 : Math.min(desired, decision.to());
    }

    /** The most that the count may be while ECS cannot be read: a scale-in that it has not shown may have been undone. */
    public int mostDesired() {
        return write == null ? desired : Math.max(desired, write.from());
    }

    /** Takes in a poll's decision, before it is written. */
    public LastDecision next(Evaluation evaluation) {
        Decision next = evaluation.decision();
        // A count that is being put back is remembered until ECS has accepted it.
        boolean keep = evaluation.fleet() == null || (next.reason() == Reason.RESTORE && evaluation.resizes());
        return new LastDecision(
                keep ? desired : next.from(), next, evaluation.bounds().override(), write);
    }

    /** Whether a poll's decision differs enough from this one to be logged and kept in the history. */
    public boolean differsFrom(Evaluation evaluation) {
        Decision next = evaluation.decision();
        return decision == null
                || decision.to() != next.to()
                || notable(decision.limit()) != notable(next.limit())
                || (evaluation.fleet() != null && desired != next.from())
                || !Objects.equals(override, evaluation.bounds().override());
    }

    public LastDecision accepted(Write accepted) {
        return new LastDecision(accepted.to(), decision, override, accepted);
    }

    /** Takes a count for Headway's own although it decided on another, as when only a part of a change was made. */
    public LastDecision leftAt(int count) {
        return new LastDecision(count, decision, override, write);
    }

    /** Takes in a write that later polls made, although those polls could not be stored. */
    public LastDecision followedBy(LastDecision unsaved) {
        return unsaved.write == null ? this : new LastDecision(desired, decision, override, unsaved.write);
    }

    /** After a time without polls, a different count is no longer taken for somebody's reset. */
    public LastDecision interrupted() {
        return new LastDecision(desired, null, override, write);
    }

    LastDecision asOf(Tick tick) {
        return write == null || write.mayBeUnseen(tick) ? this : new LastDecision(desired, decision, override, null);
    }

    /** ECS is eventually consistent: just after a write it may still show the count from before. */
    @Nullable
    Fleet correct(@Nullable Fleet read) {
        if (read == null || write == null) {
            return read;
        }
        // Two raises in quick succession can leave it showing the count from before both.
        boolean stale = read.desired() == write.from() || (read.desired() < write.from() && write.to() > write.from());
        return stale ? read.withDesired(write.to()) : read;
    }

    boolean changedByOther(Fleet fleet) {
        boolean own = decision == null || fleet.desired() == decision.to() || fleet.desired() == desired;
        return !own && (override == null || !override.freezes());
    }

    /** A lightly loaded service needs its last task at one poll and not at the next, which is no news. */
    private static @Nullable Limit notable(@Nullable Limit limit) {
        return limit == Limit.MIN || limit == Limit.NOT_YET_EMPTY ? null : limit;
    }
}
