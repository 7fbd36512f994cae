// The column beside the board: the move just made, what went wrong, and what may be done next.
"use strict";

/**
 * @param {Step["failures"][0]} failure
 * @param {number} step where it is shown
 */
function failureElement(failure, step) {
    const place = [
        failure.line && `Line ${failure.line}`,
        failure.step > step && `move ${failure.step}, which was not made`,
    ];
    return section(
        failure.signature,
        { class: "failure", tabindex: 0, "data-focus": "failure" },
        element("p", { class: "faint" }, place.filter(Boolean).join(", ")),
        failure.move && element("p", {}, element("code", {}, failure.move)),
        element("p", {}, failure.message),
        failure.detail && element("pre", {}, failure.detail),
    );
}

/**
 * @param {Value} before
 * @param {Value} after
 * @returns {Child[]}
 */
function differenceContent(before, after) {
    if (!Array.isArray(before) || !Array.isArray(after)) {
        return [element("del", {}, spelled(before)), " → ", element("ins", {}, spelled(after))];
    }
    const lost = without(before, after).sort();
    const gained = without(after, before).sort();
    return [
        lost[0] && element("del", {}, `−\u00a0${spelled(lost)}`),
        " ",
        gained[0] && element("ins", {}, `+\u00a0${spelled(gained)}`),
        lost.length + gained.length === 0 && "in a new order",
    ];
}

/** @param {Reading[]} position */
function changesElement(position) {
    const rows = position.flatMap(({ path, value, before }) => {
        /* A record that comes or goes shows in its list. */
        const says = (/** @type {Value} */ side) => !isEmpty(side) && side !== "?";
        if (before === undefined || (path.member && !says(before) && !says(value))) {
            return [];
        }
        return [
            element("dt", { class: path.internal && "faint" }, breakable(path.name)),
            element("dd", {}, differenceContent(before, value)),
        ];
    });
    return (
        rows[0] && section("Changes", { id: "changes" }, element("dl", { class: "pairs" }, rows))
    );
}

/**
 * @param {Game} game
 * @param {number} at
 */
function moveElement(game, at) {
    const step = game.steps[at];
    if (at === 0) {
        const hasViews = Boolean(game.opening?.views[0]);
        const help = element("p", { class: "faint" }, KEY_HELP, hasViews && " V changes the view.");
        return game.deal && section("The start", { id: "move", class: "keys" }, help);
    }
    const events = (step.move?.events ?? []).map((event) => element("li", {}, game.text(event)));
    return section(
        `Move ${at}${step.move?.line ? ` · line ${step.move.line}` : ""}`,
        { id: "move" },
        element("p", { class: "made" }, `p${step.seat} ${game.moveText(step)}`),
        element("ul", { id: "events" }, events),
    );
}

/** @param {Step} step */
function commentsElement({ comments }) {
    const items = comments.filter(Boolean).map((text) => element("li", {}, text));
    return items[0] && section("Comments", { id: "comments" }, element("ul", {}, items));
}

/** @param {Step} step */
function checksElement({ checks }) {
    const items = checks.map(({ text, held }) =>
        element("li", { class: held ? "good" : "bad" }, `${held ? "✓" : "✗"} ${text}`),
    );
    return items[0] && section("Checks", { id: "checks" }, element("ul", {}, items));
}

/**
 * @param {Game} game
 * @param {number} at
 */
function decisionElement(game, at) {
    const { menu, toMove } = game.steps[at];
    if (typeof menu !== "number") {
        return undefined;
    }
    const [prompt, count, ...listed] = [game.value(menu)].flat();
    const next = game.steps[at + 1]?.move;
    const items = [];
    for (let index = 0; index < listed.length; index += 2) {
        const [text, label] = listed.slice(index, index + 2);
        const chosen = next && game.text(next.text) === text;
        const spelling = label !== text && element("code", {}, text);
        items.push(element("li", { class: chosen ? "chosen" : false }, label, spelling));
    }
    const unlisted = BigInt(count) - BigInt(items.length);
    return section(
        toMove === 0 ? "The end" : `Legal moves of p${toMove}`,
        { id: "decision" },
        element("p", {}, prompt),
        element("ol", {}, items),
        unlisted > 0 && element("p", { class: "faint" }, `and ${grouped(unlisted)} more`),
    );
}

/**
 * @param {Game} game
 * @param {number} at
 * @param {Reading[]} position
 */
function storyContent(game, at, position) {
    const step = game.steps[at];
    return [
        ...step.failures.map((failure) => failureElement(failure, at)),
        moveElement(game, at),
        commentsElement(step),
        checksElement(step),
        changesElement(position),
        decisionElement(game, at),
    ];
}
