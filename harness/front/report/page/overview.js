// The first page of a fuzz run, or of several traces.
"use strict";

/**
 * @param {string} id
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
function tableElement(id, headings, rows) {
    const row = (/** @type {string} */ tag, /** @type {(Child | Child[])[]} */ cells) =>
        element(
            "tr",
            {},
            cells.map((cell) => element(tag, {}, cell)),
        );
    return element(
        "table",
        { id },
        row("th", headings),
        rows.map((cells) => row("td", cells)),
    );
}

/**
 * Returns a link that opens a game at its failure.
 * @param {IndexEntry[]} index
 * @param {number} place in the index
 * @param {string} text
 */
function gameLink(index, place, text) {
    const href = linkTo({ game: place + 1, move: index[place].failure?.step });
    return element("a", { href }, text);
}

/**
 * @param {Finding} finding
 * @param {IndexEntry[]} index
 */
function findingRow(finding, index) {
    const link = (/** @type {string | undefined} */ file, /** @type {string} */ title) => {
        const place = index.findIndex(({ name }) => name === file);
        const moves = index[place]?.moves;
        return place >= 0 && gameLink(index, place, `${title}, ${counted(moves, "move")}`);
    };
    const remark = finding.known ? "known" : !finding.confirmed && "unconfirmed";
    return [
        [
            element("code", { class: "signature" }, finding.signature),
            remark && element("span", { class: "pill" }, remark),
            element("p", {}, finding.message),
        ],
        finding.known ? "" : `${finding.cpu_seconds.toFixed(2)} s`,
        [link(finding.small_file, "Scenario"), link(finding.file, "From the deal")],
    ];
}

/**
 * Counts differ by orders of magnitude, so the bar's scale is logarithmic.
 * @param {number} count
 * @param {number} maximum
 */
function bar(count, maximum) {
    const share = Math.log1p(count) / Math.log1p(Math.max(maximum, 1));
    const attributes = { class: classes("bar", count === 0 && "bad"), style: `--share: ${share}` };
    return element("span", attributes, grouped(count));
}

/**
 * @param {string} noun
 * @param {Record<string, Tally>} [tallies]
 */
function coverageElement(noun, tallies = {}) {
    const entries = Object.entries(tallies);
    const maximum = Math.max(0, ...entries.flatMap(([, tally]) => [tally.offered, tally.played]));
    const rows = entries.map(([name, { offered, played, events }]) => [
        name,
        bar(offered, maximum),
        bar(played, maximum),
        Object.entries(events).map(([kind, count]) =>
            element("span", { class: "event" }, kind, " ", element("b", {}, grouped(count))),
        ),
    ]);
    const table = tableElement(`${noun}s`, [noun, "offered", "played", "events"], rows);
    return rows[0] && section(`Coverage by ${noun}`, { class: "panel coverage" }, table);
}

/** @param {Record<string, number>} [counts] */
function eventsElement(counts = {}) {
    const maximum = Math.max(0, ...Object.values(counts));
    const rows = Object.entries(counts).map(([kind, count]) => [kind, bar(count, maximum)]);
    const table = tableElement("event-kinds", ["event", "happened"], rows);
    return rows[0] && section("Coverage by event", { class: "panel coverage" }, table);
}

/** @param {Run} run */
function totalsElement(run) {
    const fresh = run.findings.filter((finding) => !finding.known).length;
    const total = (/** @type {string} */ name, /** @type {number} */ count, tone = "") =>
        element(
            "div",
            { class: "panel" },
            element("dt", {}, name),
            element("dd", { class: tone }, grouped(count)),
        );
    return element(
        "dl",
        { class: "totals" },
        total("new findings", fresh, fresh > 0 ? "bad" : "good"),
        total("never reached", run.unreached.length),
        total("games", run.games),
        total("moves", run.moves),
        total("CPU seconds", Number(run.cpu_seconds.toFixed(1))),
    );
}

/**
 * @param {Run} run
 * @param {IndexEntry[]} index
 */
function runContent(run, index) {
    const about = [
        run.engine && `engine ${run.engine}`,
        run.seed && `seed ${run.seed}`,
        run.unchecked.length > 0 && `not checked: ${run.unchecked.join(", ")}`,
    ];
    const findings = run.findings.map((finding) => findingRow(finding, index));
    const unreached = run.unreached.map((name) => element("span", { class: "pill" }, name));
    const legend =
        "Counters above zero: each card, decision and verb offered or played, and each event. " +
        "A dot marks a finding.";
    return [
        element("h1", {}, `Fuzzing ${run.game}`),
        element("p", { class: "faint" }, about.filter(Boolean).join(" · ")),
        totalsElement(run),
        findings[0] &&
            section(
                "Findings",
                { class: "panel" },
                tableElement("findings", ["fault", "found after", "open"], findings),
            ),
        run.history[0] &&
            section(
                "Coverage over time",
                { class: "panel", id: "plot" },
                plotElement(run),
                element("p", { class: "faint" }, legend),
            ),
        unreached[0] && section("Never reached", { class: "panel", id: "unreached" }, unreached),
        coverageElement("card", run.coverage.cards),
        coverageElement("decision", run.coverage.decisions),
        coverageElement("verb", run.coverage.verbs),
        eventsElement(run.coverage.events),
    ];
}

/** @param {IndexEntry[]} index */
function tracesContent(index) {
    const rows = index.map(({ name, moves, failure }, place) => [
        gameLink(index, place, name),
        grouped(moves),
        element("span", { class: failure ? "bad" : "good" }, failure?.message ?? "All held"),
    ]);
    const table = tableElement("traces", ["trace", "moves", "result"], rows);
    return [
        element("h1", {}, counted(index.length, "trace")),
        element("section", { class: "panel" }, table),
    ];
}
