// Reads the page's data, shows what the URL asks for, and listens to the reader.
"use strict";

/** @param {string} name */
function blocks(name) {
    return document.querySelectorAll(`script[data-block="${name}"]`);
}

/** @param {Element | undefined} block */
function recordsOf(block) {
    const lines = (block?.textContent ?? "").split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** @type {IndexEntry[]} */
const gameIndex = recordsOf(blocks("index")[0])[0];

/** @type {Run | undefined} */
const fuzzRun = recordsOf(blocks("run")[0])[0];

const hasOverview = fuzzRun !== undefined || gameIndex.length > 1;

/** @type {Viewer | undefined} */
let openViewer;

function followAddress() {
    const { game: wanted = 0, move = 0, viewer = 0 } = readAddress();
    const game = hasOverview ? wanted : 1;
    const entry = gameIndex[game - 1];
    byId("overview").hidden = entry !== undefined;
    byId("viewer").hidden = entry === undefined;
    byId("back").hidden = !hasOverview;
    if (entry === undefined) {
        openViewer = undefined;
        document.title = `${fuzzRun?.game ?? "Traces"} · misdeal`;
        const content = fuzzRun ? runContent(fuzzRun, gameIndex) : tracesContent(gameIndex);
        fill(byId("overview"), {}, content);
        return;
    }
    if (openViewer?.address.game !== game) {
        openViewer = new Viewer(new Game(recordsOf(blocks("game")[game - 1])), entry, game);
    }
    openViewer.show({ move, viewer });
}

/** @param {string} key */
function press(key) {
    const destination = openViewer?.destinationOf(key);
    if (destination !== undefined) {
        openViewer?.go(destination);
    }
    return destination !== undefined;
}

const BUTTON_KEYS = { first: "Home", previous: "ArrowLeft", next: "ArrowRight", last: "End" };
for (const [id, key] of Object.entries(BUTTON_KEYS)) {
    byId(id).addEventListener("click", () => press(key));
}
byId("slider").addEventListener("input", ({ target }) => {
    openViewer?.go({ move: /** @type {HTMLInputElement} */ (target).valueAsNumber });
});
document.addEventListener("keydown", (event) => {
    if (!event.altKey && !event.ctrlKey && !event.metaKey && press(event.key)) {
        event.preventDefault();
    }
});
window.addEventListener("hashchange", followAddress);
followAddress();
