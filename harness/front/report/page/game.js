// A game, read from its records: any position, as any viewer sees it.
"use strict";

/** @typedef {{steps: number[], values: Entry[]}} Timeline when a path changed, and to what */

class Game {
    /** @param {GameRecord[]} records which start with the opening */
    constructor(records) {
        this.opening = /** @type {OpeningRecord} */ (records[0]);
        this.seatCount = this.opening.changes.length - 1;
        this.summaries = new Map(this.opening.summaries);
        this.dictionary = records.flatMap((record) => record.entries ?? []);
        /** @type {Step[]} */
        this.steps = [];
        for (const record of records) {
            const step = this.steps[this.steps.length - 1];
            if (record.kind === "opening" || record.kind === "move") {
                const move = record.kind === "move" ? record : undefined;
                this.steps.push({ move, changes: record.changes, checks: [], failures: [] });
            } else if (record.kind === "decision") {
                step.decision = record;
            } else if (record.kind === "check") {
                step.checks.push(record);
            }
        }
        this.lastStep = this.steps.length - 1;
        for (const failure of records.filter((record) => record.kind === "failure")) {
            this.steps[Math.min(failure.step, this.lastStep)].failures.push(failure);
        }
        this.failedSteps = this.steps.flatMap((step, at) => (step.failures.length > 0 ? [at] : []));
        /** @type {Map<Entry, Timeline>[]} by viewer, made when first needed */
        this.timelines = [];
    }

    /** @param {Entry} entry */
    text(entry) {
        return String(this.dictionary[entry]);
    }

    /**
     * @param {Entry} entry
     * @returns {Value}
     */
    value(entry) {
        const value = this.dictionary[entry];
        return Array.isArray(value) ? value.map((item) => this.text(item)) : String(value);
    }

    /**
     * The arguments of a move that is not public may be hidden cards, and are left to the events.
     * @param {MoveRecord} move
     * @param {number} viewer
     */
    moveText(move, viewer) {
        const text = this.text(move.text);
        const isSeen = move.public || viewer === 0 || viewer === move.seat;
        return isSeen ? text : text.replace(/ .*/s, " …");
    }

    /** @param {number} viewer */
    timelinesOf(viewer) {
        if (this.timelines[viewer] === undefined) {
            const timelines = (this.timelines[viewer] = new Map());
            this.steps.forEach((step, at) => {
                const changes = step.changes[viewer] ?? [];
                for (let index = 0; index < changes.length; index += 2) {
                    const timeline = timelines.get(changes[index]) ?? { steps: [], values: [] };
                    timeline.steps.push(at);
                    timeline.values.push(changes[index + 1]);
                    timelines.set(changes[index], timeline);
                }
            });
        }
        return this.timelines[viewer];
    }

    /**
     * @param {number} step
     * @param {number} viewer
     * @returns {Reading[]} every path that has had a value by then
     */
    position(step, viewer) {
        return [...this.timelinesOf(viewer)].flatMap(([entry, { steps, values }]) => {
            const latest = steps.findLastIndex((changedAt) => changedAt <= step);
            if (latest < 0) {
                return [];
            }
            const path = /** @type {Path} */ (this.dictionary[entry]);
            const value = this.value(values[latest]);
            if (step === 0 || steps[latest] !== step) {
                return [{ path, value }];
            }
            const nothing = Array.isArray(value) ? [] : "none";
            return [{ path, value, before: latest > 0 ? this.value(values[latest - 1]) : nothing }];
        });
    }
}

/** @param {Value} value */
function isEmpty(value) {
    return Array.isArray(value) ? value.length === 0 : ["0", "no", "none"].includes(value);
}

/**
 * Returns the items of `list` that `other` lacks, counting copies.
 * @param {string[]} list
 * @param {string[]} other
 */
function without(list, other) {
    const rest = [...list];
    for (const item of other) {
        const index = rest.indexOf(item);
        if (index >= 0) {
            rest.splice(index, 1);
        }
    }
    return rest;
}

/**
 * Groups neighbours that are alike.
 * @template Item
 * @param {Item[]} items
 * @returns {{item: Item, count: number}[]}
 */
function runsOf(items) {
    /** @type {{item: Item, count: number}[]} */
    const runs = [];
    for (const item of items) {
        const run = runs[runs.length - 1];
        if (run !== undefined && JSON.stringify(run.item) === JSON.stringify(item)) {
            run.count++;
        } else {
            runs.push({ item, count: 1 });
        }
    }
    return runs;
}

/** @param {Value} value to be written as a trace would */
function spelled(value) {
    if (!Array.isArray(value)) {
        return value;
    }
    const runs = runsOf(value).map(({ item, count }) => (count > 1 ? `${count} ${item}` : item));
    return runs.join(", ") || "none";
}
