package dev.headway.core.estimate;

/**
 * What has been learned of one queue: its traffic, and how long its messages have lately waited.
 *
 * @param backlogSince since when messages have been visible at every poll, or 0. None can have waited longer unseen
 * @param overtakenAt when a FIFO queue last handed out messages ahead of older ones while the workers were full, or 0
 * @param reportedAt when a worker's report last named the queue, or 0
 * @param pickedUpAt when one last said that a job had just started, or 0
 */
public record QueueMemory(
        QueueEstimate traffic,
        PickupWindow pickups,
        JobSpread spread,
        DelayedMessages delayed,
        double backlogSince,
        double overtakenAt,
        double reportedAt,
        double pickedUpAt) {
    static final QueueMemory NEW =
            new QueueMemory(QueueEstimate.NEW, PickupWindow.EMPTY, JobSpread.NONE, DelayedMessages.NONE, 0, 0, 0, 0);
}
