// What a trace is called and how it fared, alike in the viewer and in every list.
"use strict";

/**
 * A file's name may give a seed or a card away, so a seat has none.
 * @param {IndexEntry} entry
 * @param {number} game its number on the page
 * @param {number} viewer
 */
function nameOf(entry, game, viewer) {
    return entry.views[viewer]?.name ?? `Trace ${game}`;
}

/**
 * Returns what keeps a replay from telling the whole truth, in sentences.
 * @param {IndexEntry} entry
 * @param {number} viewer
 */
function caveatsOf({ status, unchecked, fault_is_absent: faultIsAbsent, views }, viewer) {
    const signature = views[viewer]?.signature;
    const finding = signature ? `This finding of ${signature}` : "This finding";
    const outcome = status === "ok" ? "does not fail" : "fails in another way";
    const caveats = [
        faultIsAbsent &&
            status !== "error" &&
            `${finding} ${outcome} on this build; --plugin names the one that was fuzzed.`,
        unchecked.length > 0 && `Not checked: ${unchecked.join(", ")}.`,
    ];
    return caveats.filter((caveat) => caveat !== false);
}

/**
 * @param {IndexEntry} entry
 * @returns {{tone: string, text: string}}
 */
function resultOf({ status, unchecked, fault_is_absent: faultIsAbsent }) {
    if (status !== "ok") {
        return { tone: "bad", text: status === "error" ? "Could not be replayed" : "Failed" };
    }
    if (faultIsAbsent) {
        return { tone: "doubtful", text: "Does not fail on this build" };
    }
    return unchecked.length > 0
        ? { tone: "doubtful", text: "Partly checked" }
        : { tone: "good", text: "All held" };
}
