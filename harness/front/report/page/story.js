// The column beside the board: the move just made, what went wrong, and what may be done next.
"use strict";

/**
 * @param {FailureRecord} failure
 * @param {number} step where it is shown
 */
function failureElement(failure, step) {
    const place = [
        failure.line > 0 && `Line ${failure.line}`,
        failure.step > step && `move ${failure.step}, which was not made`,
    ];
    return section(
        failure.signature,
        { class: "failure" },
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
        /* A record that comes or goes shows in its list; a hidden one's path would name it. */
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
 * @param {Address} address
 */
function moveElement(game, { move: step, viewer }) {
    const move = game.steps[step].move;
    if (move === undefined) {
        return section("The start", { id: "move" }, element("p", { class: "faint" }, KEY_HELP));
    }
    const events = (move.events[viewer] ?? []).map((event) => element("li", {}, game.text(event)));
    return section(
        `Move ${step} · line ${move.line}`,
        { id: "move" },
        element("p", { class: "made" }, `p${move.seat} ${game.moveText(move, viewer)}`),
        element("ul", { id: "events" }, events),
    );
}

/** @param {Step} step */
function checksElement({ checks, failures }) {
    const items = checks.map(({ line, text }) => {
        const failed = failures.some((failure) => failure.line === line);
        const [tone, mark] = failed ? ["bad", "✗"] : ["good", "✓"];
        return element("li", { class: tone }, `${mark} ${text}`);
    });
    return items[0] && section("Checks", { id: "checks" }, element("ul", {}, items));
}

/**
 * @param {Game} game
 * @param {Address} address
 */
function decisionElement(game, { move: step, viewer }) {
    const decision = game.steps[step].decision;
    if (decision === undefined || (viewer !== 0 && ![0, viewer].includes(decision.seat))) {
        return undefined;
    }
    const listed = [game.value(decision.moves)].flat();
    const next = game.steps[step + 1]?.move;
    const items = [];
    for (let index = 0; index < listed.length; index += 2) {
        const [text, label] = listed.slice(index, index + 2);
        const chosen = next !== undefined && game.text(next.text) === text;
        const spelling = label !== text && element("code", {}, text);
        items.push(element("li", { class: chosen && "chosen" }, label, spelling));
    }
    const unlisted = BigInt(decision.count) - BigInt(items.length);
    return section(
        decision.seat === 0 ? "The end" : `Legal moves of p${decision.seat}`,
        { id: "decision" },
        element("p", {}, game.text(decision.prompt)),
        element("ol", {}, items),
        unlisted > 0 && element("p", { class: "faint" }, `and ${grouped(unlisted)} more`),
    );
}

/**
 * @param {Game} game
 * @param {Address} address
 * @param {Reading[]} position
 */
function storyContent(game, address, position) {
    const step = game.steps[address.move];
    return [
        ...step.failures.map((failure) => failureElement(failure, address.move)),
        moveElement(game, address),
        checksElement(step),
        changesElement(position),
        decisionElement(game, address),
    ];
}
