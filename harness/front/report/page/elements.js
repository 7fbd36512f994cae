// Making elements. Text from a trace or a plugin only ever becomes a text node or the value of an
// attribute, never markup.
"use strict";

/** @typedef {Node | string | false | null | undefined} Child what is no node or text is left out */
/** @typedef {Record<string, string | number | false | undefined>} Attributes */

/**
 * Gives `node` its attributes and replaces its children.
 * @template {Element} Kind
 * @param {Kind} node
 * @param {Attributes} attributes those that are false or undefined are taken off
 * @param {(Child | Child[])[]} children
 */
function fill(node, attributes, ...children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value === false || value === undefined) {
            node.removeAttribute(name);
        } else {
            node.setAttribute(name, String(value));
        }
    }
    node.replaceChildren();
    for (const child of children.flat()) {
        if (child) {
            node.append(child);
        }
    }
    return node;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function element(tag, attributes, ...children) {
    return fill(document.createElement(tag), attributes, ...children);
}

/**
 * Calls `draw`, which replaces elements, and gives the focus to the one that takes the place of
 * the focused one: the tab stop that has the same `data-focus`, or else the board.
 * @param {() => void} draw
 */
function keepingFocus(draw) {
    const key = document.activeElement?.getAttribute("data-focus");
    draw();
    if (key) {
        const heirs = [...document.querySelectorAll(`[data-focus="${CSS.escape(key)}"]`)];
        const heir = heirs.find((node) => !node.matches('[tabindex="-1"]')) ?? byId("board");
        /** @type {HTMLElement} */ (heir).focus({ preventScroll: true });
    }
}

/** @param {string} id of an element of index.html */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {(string | false | undefined)[]} names */
function classes(...names) {
    return names.filter(Boolean).join(" ");
}

/**
 * A titled part of the page.
 * @param {string} title
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function section(title, attributes, ...children) {
    return element("section", attributes, element("h2", {}, title), ...children);
}

/**
 * @param {Attributes} attributes
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
function tableElement(attributes, headings, rows) {
    const row = (/** @type {string} */ tag, /** @type {(Child | Child[])[]} */ cells) =>
        element(
            "tr",
            {},
            cells.map((cell) => element(tag, {}, cell)),
        );
    return element(
        "table",
        attributes,
        row("th", headings),
        rows.map((cells) => row("td", cells)),
    );
}

/** @param {string} name that may be wrapped after a dot or a slash */
function breakable(name) {
    return name.split(/(?<=[./])/).flatMap((part) => [part, element("wbr", {})]);
}

/** @param {number | bigint} number */
function grouped(number) {
    return number.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
