// The plot of coverage over time.
"use strict";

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
    const step = power * ([1, 2, 5].find((factor) => factor * power * 5 >= maximum) ?? 10);
    const count = Math.ceil(maximum / step) + 1;
    return Array.from({ length: count }, (_, index) => Number((index * step).toPrecision(6)));
}

/**
 * Places are percentages, so that the plot takes any width while its labels keep their size.
 * @param {Run} run with at least one point of history
 */
function plotElement({ history: points, findings }) {
    const dots = findings.filter((finding) => !finding.known && finding.cpu_seconds > 0);
    const moments = [...points, ...dots].map((point) => point.cpu_seconds);
    const times = ticksUpTo(Math.max(0.01, ...moments));
    const levels = ticksUpTo(Math.max(5, ...points.map((point) => point.points)));
    const x = (/** @type {number} */ seconds) => (100 * seconds) / times[times.length - 1];
    const y = (/** @type {number} */ level) => 100 - (100 * level) / levels[levels.length - 1];

    const steps = points.map((point) => `L${x(point.cpu_seconds)},${y(point.points)}`);
    const line = `M0,100${steps.join("")}`;
    return shape(
        "svg",
        { role: "img", "aria-label": "Coverage" },
        levels.flatMap((level) => [
            shape("line", { class: "grid", x2: "100%", y1: `${y(level)}%`, y2: `${y(level)}%` }),
            shape("text", { class: "level", x: -8, y: `${y(level)}%`, dy: 4 }, grouped(level)),
        ]),
        times.map((time) => shape("text", { x: `${x(time)}%`, y: "100%", dy: 20 }, grouped(time))),
        shape("text", { x: "50%", y: "100%", dy: 38 }, "CPU seconds"),
        shape(
            "svg",
            { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
            shape("path", { class: "area", d: `${line}V100Z` }),
            shape("path", { class: "line", d: line }),
        ),
        dots.map(({ signature, cpu_seconds: seconds }) =>
            shape(
                "circle",
                { cx: `${x(seconds)}%`, cy: "100%", r: 5 },
                shape("title", {}, `${signature}, after ${grouped(seconds)} s`),
            ),
        ),
    );
}
