// A game as one viewer sees it, read from its records.
"use strict";

/** @typedef {{steps: number[], values: Entry[]}} Timeline when a path changed, and to what */

class Game {
    /**
     * @param {GameRecord[]} records which have no opening if the game was never dealt
     * @param {IndexEntry} entry
     * @param {number} viewer
     */
    constructor(records, entry, viewer) {
        this.viewer = viewer;
        this.opening = records.find((record) => record.kind === "opening");
        this.deal = this.opening?.views[viewer];
        this.seatCount = (this.opening?.views.length ?? 1) - 1;
        this.summaries = new Map(this.opening?.summaries);
        this.dictionary = records.flatMap((record) => record.entries ?? []);
        const changes = this.deal?.changes ?? [];
        /** @type {Step[]} */
        this.steps = [{ changes, checks: [], failures: [], comments: [] }];
        records.forEach((record) => this.addToSteps(record));
        this.lastStep = this.steps.length - 1;
        for (const { step, views } of records.filter((record) => record.kind === "failure")) {
            const failure = views[viewer];
            if (failure) {
                this.steps[Math.min(step, this.lastStep)].failures.push({ ...failure, step });
            }
        }
        this.failedSteps = this.steps.flatMap((step, at) => (step.failures.length > 0 ? [at] : []));
        this.placeComments(entry.views[viewer]?.comments ?? []);
        this.timelines = this.makeTimelines();
    }

    /** @param {GameRecord} record */
    addToSteps(record) {
        const step = this.steps[this.steps.length - 1];
        if (record.kind === "move") {
            const view = record.views[this.viewer];
            const move = view && { text: view[0], events: view[1], changes: view[2], line: view[3] };
            const lists = { changes: move?.changes ?? [], checks: [], failures: [], comments: [] };
            this.steps.push({ seat: record.seat, move, ...lists });
        } else if (record.kind === "decision") {
            step.toMove = record.seat;
            step.menu = record.views[this.viewer];
        } else if (record.kind === "check") {
            const check = record.views[this.viewer];
            step.checks.push(...(check ? [check] : []));
        }
    }

    /**
     * A comment goes to the first move of its line, or else to the last move above that.
     * @param {[number, string][]} comments in the order of their lines
     */
    placeComments(comments) {
        const lineOf = (/** @type {number} */ step) => this.steps[step].move?.line ?? 0;
        let step = 0;
        for (const [line, text] of comments) {
            while (step < this.lastStep && lineOf(step) < line && lineOf(step + 1) <= line) {
                step++;
            }
            this.steps[step].comments.push(text.replace(/^# ?/gm, "").trim());
        }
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

    /** @param {Step} step */
    moveText({ move }) {
        return move ? this.text(move.text).replace(/ \.\.\.$/, " …") : "…";
    }

    makeTimelines() {
        /** @type {Map<Entry, Timeline>} */
        const timelines = new Map();
        this.steps.forEach(({ changes }, at) => {
            for (let index = 0; index < changes.length; index += 2) {
                const timeline = timelines.get(changes[index]) ?? { steps: [], values: [] };
                timeline.steps.push(at);
                timeline.values.push(changes[index + 1]);
                timelines.set(changes[index], timeline);
            }
        });
        return timelines;
    }

    /**
     * @param {number} step
     * @returns {Reading[]} every path that has had a value by then
     */
    position(step) {
        return [...this.timelines].flatMap(([entry, { steps, values }]) => {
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
