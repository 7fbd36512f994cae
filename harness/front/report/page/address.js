// The part of the URL after `#`, such as `#game=2&move=47&as=p1`, which says what the page shows.
"use strict";

/** No record has a view for this viewer, so a mistyped seat is shown nothing. */
const NO_VIEWER = -1;

/** @param {Partial<Address>} address */
function linkTo({ game = 1, move, viewer = 0 }) {
    const parts = [
        (game !== 1 || move === undefined) && `game=${game}`,
        move !== undefined && `move=${move}`,
        viewer !== 0 && `as=${viewer === NO_VIEWER ? "nobody" : `p${viewer}`}`,
    ];
    return `#${parts.filter(Boolean).join("&")}`;
}

/**
 * Returns the viewer of a URL's part after `#`. It is the judge only if that has no word `as`, so
 * that a link which was mistyped, or encoded by a mail program, does not open every hand.
 * @param {string} text in lower case
 */
function readViewer(text) {
    const plain = text.replace(/%(25)*([0-7][\da-f])/g, (_, _percents, code) =>
        String.fromCharCode(parseInt(code, 16)),
    );
    const seat = /(?<![a-z])as=\s*p?([1-9])\s*(&|$)/.exec(plain);
    if (seat !== null) {
        return Number(seat[1]);
    }
    return /(?<![a-z])as/.test(plain) ? NO_VIEWER : 0;
}

/** @returns {Address} what the URL gives; a game or move that means nothing counts as left out */
function readAddress() {
    const text = location.hash.slice(1).toLowerCase();
    const parts = new URLSearchParams(text);
    const number = (/** @type {string} */ name) =>
        /^\d+$/.test(parts.get(name) ?? "") ? Number(parts.get(name)) : undefined;
    const move = number("move");
    const game = number("game") ?? (move === undefined ? 0 : 1);
    return { game, move: move ?? 0, viewer: readViewer(text) };
}
