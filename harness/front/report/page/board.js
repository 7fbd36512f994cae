// Drawing a position. Only the declarations decide how: a list of cards is a zone, a number for
// each card is a row of piles, and anything else is a labelled value.
"use strict";

/** A zone shows this many stacks until it is opened. Of a pile, the top matters most. */
const FOLDED_LIST_SIZE = 14;
const FOLDED_PILE_SIZE = 6;

/** The names of the zones that the reader has opened. They stay open from move to move. */
const openedZones = new Set();

/** A name this short is most likely a rank and a suit, such as `10H`. */
const SHORT_NAME_MAX = 3;

/** @param {string} name of a card, which keeps its colour everywhere, as a suit does */
function hueOf(name) {
    const isShort = name.length <= SHORT_NAME_MAX;
    let hue = 0;
    for (const character of isShort ? name.slice(-1) : name.replace(/^p\d:|[#/].*$/g, "")) {
        hue = (hue * 131 + character.charCodeAt(0) * 125) % 359;
    }
    return hue;
}

/**
 * @param {Game} game
 * @param {{name: string, notes?: string[], count?: string, fresh?: boolean}} card
 */
function cardElement(game, { name, notes = [], count, fresh }) {
    const hidden = name === "?";
    const isShort = name.length <= SHORT_NAME_MAX;
    return element(
        "li",
        {
            class: classes("card", hidden && "back", fresh && "changed", count === "0" && "spent"),
            style: `--hue: ${hueOf(name)}`,
            title: hidden ? "Hidden from this seat" : (game.summaries.get(name) ?? name),
        },
        element("span", { class: classes("face", isShort && "short") }, breakable(unquoted(name))),
        notes.map((note) => element("span", { class: "note" }, note)),
        count !== undefined && element("span", { class: "count" }, count),
    );
}

/**
 * Returns the members of each record of a list, in words. Equal keys are ranked from the first
 * stored, which in a pile is the last written.
 * @param {Path} path
 * @param {string[]} items
 * @param {Reading[]} members
 */
function notesOf(path, items, members) {
    return items.map((key, index) => {
        const upToHere = path.shape === "pile" ? items.slice(index) : items.slice(0, index + 1);
        const rank = upToHere.filter((item) => item === key).length;
        return members.flatMap(({ path: { member }, value }) => {
            if (member?.list !== path.name || member.key !== key || member.rank !== rank) {
                return [];
            }
            const name = member.name.replaceAll("_", " ");
            return [value === "yes" ? name : `${name}: ${spelled(value)}`];
        });
    });
}

/**
 * @param {Game} game
 * @param {Reading} zone
 * @param {Reading[]} members
 */
function cardsOf(game, { path, value, before }, members) {
    const items = [value].flat();
    const arrived = before === undefined ? [] : without(items, [before].flat());
    const notes = notesOf(path, items, members);
    return runsOf(items.map((name, index) => ({ name, notes: notes[index] }))).map(
        ({ item, count }) =>
            cardElement(game, {
                ...item,
                count: count > 1 ? `×${count}` : undefined,
                fresh: arrived.includes(item.name),
            }),
    );
}

/**
 * Adds a button that shows all of a row of cards, or only the first few.
 * @param {HTMLElement} row
 * @param {string} name of its zone
 * @param {number} foldedSize
 */
function makeFoldable(row, name, foldedSize) {
    const rest = [...row.children].slice(foldedSize);
    const button = element("button", { class: "more", "data-focus": `zone ${name}` });
    const holder = element("li", {}, button);
    const draw = () => {
        const open = openedZones.has(name);
        fill(button, { "aria-expanded": String(open) }, open ? "Show fewer" : "Show all");
        rest.forEach((card) => (open ? holder.before(card) : card.remove()));
    };
    button.addEventListener("click", () => {
        if (!openedZones.delete(name)) {
            openedZones.add(name);
        }
        draw();
    });
    row.append(holder);
    draw();
}

/**
 * @param {Game} game
 * @param {Reading} zone
 * @param {Reading[]} members
 */
function zoneElement(game, zone, members) {
    const { path, value, before } = zone;
    const cards = cardsOf(game, zone, members);
    const row = element("ul", { class: "cards" }, cards);
    const foldedSize = path.shape === "pile" ? FOLDED_PILE_SIZE : FOLDED_LIST_SIZE;
    if (cards.length > foldedSize + 1) {
        makeFoldable(row, path.name, foldedSize);
    }
    const size = `${value.length}${path.shape === "pile" && value.length > 1 ? ", top first" : ""}`;
    return element(
        "div",
        { class: classes("zone", before !== undefined && "changed"), "data-path": path.name },
        element("h3", { title: path.help }, path.field, " ", element("small", {}, size)),
        row,
    );
}

/**
 * @param {Game} game
 * @param {Reading[]} piles the paths of one per-card field
 */
function pilesElement(game, piles) {
    const cards = piles.map(({ path, value, before }) =>
        cardElement(game, {
            name: path.card ?? path.name,
            count: spelled(value),
            fresh: before !== undefined,
        }),
    );
    const { field, help } = piles[0].path;
    return element(
        "div",
        { class: "zone" },
        element("h3", { title: help }, field),
        element("ul", { class: "cards" }, cards),
    );
}

/** @param {Reading[]} readings */
function valuesElement(readings) {
    const values = readings.map(({ path, value, before }) =>
        element(
            "div",
            {
                class: classes(before !== undefined && "changed", isEmpty(value) && "empty"),
                title: path.help,
                "data-path": path.name,
            },
            element("dt", {}, path.internal ? path.name : path.field),
            element("dd", {}, spelled(value)),
        ),
    );
    return values.length > 0 && element("dl", { class: "values" }, values);
}

/**
 * Returns what belongs to one seat, or to the table.
 * @param {Game} game
 * @param {Reading[]} readings
 */
function areaContent(game, readings) {
    const members = readings.filter(({ path, value }) => path.member && !isEmpty(value));
    const own = readings.filter(({ path }) => !path.member);
    const piles = own.filter(({ path, value }) => path.shape === "per-card" && value !== "none");
    const zones = own.filter(({ path, value }) => path.cards && Array.isArray(value) && value[0]);
    /* A value that does not apply is worth its room only at the move that ends it. */
    const values = own.filter(
        (reading) =>
            reading.path.shape !== "per-card" &&
            !zones.includes(reading) &&
            (spelled(reading.value) !== "none" || reading.before !== undefined),
    );
    const pileFields = [...new Set(piles.map(({ path }) => path.field))];
    const pilesOf = (/** @type {string} */ field) =>
        piles.filter(({ path }) => path.field === field);
    return [
        valuesElement(values),
        element(
            "div",
            { class: "zones" },
            pileFields.map((field) => pilesElement(game, pilesOf(field))),
            zones.map((zone) => zoneElement(game, zone, members)),
        ),
    ];
}

/**
 * A part that the reader opens, and that then stays open.
 * @param {string} title
 * @param {Child} content
 */
function drawer(title, content) {
    const open = openedZones.has(title) && "";
    const summary = element("summary", { "data-focus": title }, title);
    const details = element("details", { open }, summary, content);
    details.addEventListener("toggle", () =>
        details.hasAttribute("open") ? openedZones.add(title) : openedZones.delete(title),
    );
    return content && details;
}

/**
 * Returns the elements of a position.
 * @param {Game} game
 * @param {number} at
 * @param {Reading[]} position
 */
function boardContent(game, at, position) {
    if (!game.deal) {
        const reason = game.opening
            ? "The link names no seat of this game, so no cards are shown. Choose a view above."
            : "The game was never dealt, so there is no position to show.";
        return element("p", { class: "panel", id: "no-board" }, reason);
    }
    const shown = position.filter(({ path }) => !path.internal);
    const areaOf = (/** @type {number} */ seat) =>
        areaContent(
            game,
            shown.filter(({ path }) => path.seat === seat),
        );
    const seats = Array.from({ length: game.seatCount }, (_, index) => {
        const toMove = game.steps[at].toMove === index + 1;
        return section(
            `p${index + 1}${toMove ? " · to move" : ""}`,
            { class: classes("panel", toMove && "to-move") },
            areaOf(index + 1),
        );
    });
    const internal = position.filter(({ path, value }) => path.internal && !isEmpty(value));
    const options = (game.deal.options ?? []).flatMap(([name, value]) => [
        element("dt", {}, name),
        element("dd", {}, value),
    ]);
    return [
        section("Table", { class: "panel" }, areaOf(0)),
        element("div", { class: "seats" }, seats),
        drawer("Bookkeeping", valuesElement(internal)),
        drawer("Options", options[0] && element("dl", { class: "pairs" }, options)),
    ];
}
