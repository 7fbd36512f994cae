// The plot of coverage over time.
"use strict";

const PLOT = { width: 960, height: 260, left: 56, right: 20, top: 14, bottom: 42 };

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function shape(tag, attributes, ...children) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return fill(node, attributes, ...children);
}

/**
 * Returns a few round numbers from 0, the last of which is at least `maximum`.
 * @param {number} maximum above 0
 */
function ticksUpTo(maximum) {
    const power = 10 ** Math.floor(Math.log10(maximum / 5));
    const step = power * ([1, 2, 5].find((factor) => factor * power * 6 >= maximum) ?? 10);
    const count = Math.ceil(maximum / step) + 1;
    return Array.from({ length: count }, (_, index) => Number((index * step).toPrecision(6)));
}

/** @param {Run} run with at least one point of history */
function plotElement({ history: points, findings }) {
    const last = points[points.length - 1];
    const times = ticksUpTo(Math.max(last.cpu_seconds, 0.01));
    const levels = ticksUpTo(Math.max(5, ...points.map((point) => point.points)));
    const floor = PLOT.height - PLOT.bottom;
    const x = (/** @type {number} */ seconds) =>
        PLOT.left + ((PLOT.width - PLOT.left - PLOT.right) * seconds) / times[times.length - 1];
    const y = (/** @type {number} */ level) =>
        floor - ((floor - PLOT.top) * level) / levels[levels.length - 1];

    const line = points.map((point) => `L${x(point.cpu_seconds)},${y(point.points)}`).join("");
    const start = `M${x(0)},${floor}`;
    return shape(
        "svg",
        { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": "Coverage" },
        levels.flatMap((level) => [
            shape("path", { class: "grid", d: `M${x(0)},${y(level)}H${PLOT.width - PLOT.right}` }),
            shape("text", { class: "level", x: x(0) - 8, y: y(level) + 4 }, grouped(level)),
        ]),
        times.map((time) => shape("text", { x: x(time), y: floor + 18 }, grouped(time))),
        shape("text", { x: PLOT.width / 2, y: PLOT.height - 4 }, "CPU seconds"),
        shape("path", { class: "area", d: `${start}${line}V${floor}Z` }),
        shape("path", { class: "line", d: start + line }),
        findings
            .filter((finding) => !finding.known)
            .map(({ signature, cpu_seconds: seconds }) =>
                shape(
                    "circle",
                    { cx: x(Math.min(seconds, last.cpu_seconds)), cy: floor, r: 5 },
                    shape("title", {}, `${signature}, after ${grouped(seconds)} s`),
                ),
            ),
    );
}
