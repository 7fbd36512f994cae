// The part of the URL after `#`, such as `#game=2&move=47&as=p1`, which says what the page shows.
"use strict";

/** @param {Partial<Address>} address */
function linkTo({ game = 1, move, viewer = 0 }) {
    const parts = [
        (game !== 1 || move === undefined) && `game=${game}`,
        move !== undefined && `move=${move}`,
        viewer > 0 && `as=p${viewer}`,
    ];
    return `#${parts.filter(Boolean).join("&")}`;
}

/** @returns {Partial<Address>} what the URL gives; a part that means nothing is left out */
function readAddress() {
    const parts = new URLSearchParams(location.hash.slice(1));
    const number = (/** @type {string} */ name) => {
        const digits = /^p?(\d+)$/.exec(parts.get(name) ?? "");
        return digits === null ? undefined : Number(digits[1]);
    };
    const move = number("move");
    return { game: number("game") ?? (move === undefined ? 0 : 1), move, viewer: number("as") };
}
