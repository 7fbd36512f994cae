// The viewer of one game: its heading, its controls and its list of moves.
"use strict";

const KEY_HELP =
    "← and → step, Page Up and Page Down go ten moves, Home and End go to the ends, " +
    "F goes to the next failure, and V changes the view.";

/** The list of moves holds this many on each side of the current one, however long the game. */
const LOG_REACH = 60;

/** The slider marks this many failures at most. */
const MARK_MAX = 200;

class Viewer {
    /**
     * @param {Game} game
     * @param {IndexEntry} entry
     * @param {number} number of the game on the page
     */
    constructor(game, entry, number) {
        this.game = game;
        this.entry = entry;
        /** @type {Address} */
        this.address = { game: number, move: 0, viewer: 0 };
    }

    /** @param {Partial<Address>} change */
    link(change) {
        return linkTo({ ...this.address, ...change });
    }

    /** Returns the step of the next failure, going round; or undefined if there is none. */
    nextFailure() {
        const steps = this.game.failedSteps;
        return steps.find((step) => step > this.address.move) ?? steps[0];
    }

    /**
     * Shows a move and a view, or the nearest that the game has.
     * @param {Partial<Address>} change
     */
    show({ move = this.address.move, viewer = this.address.viewer }) {
        this.address.move = Math.max(0, Math.min(move, this.game.lastStep));
        this.address.viewer = viewer <= this.game.seatCount ? viewer : 0;
        const position = this.game.position(this.address.move, this.address.viewer);
        this.drawHeading();
        this.drawTransport();
        fill(byId("board"), {}, boardContent(this.game, this.address, position));
        fill(byId("story"), {}, storyContent(this.game, this.address, position));
        this.drawLog();
    }

    /**
     * As `show`, and puts the address in the URL. Steps stay out of the browser's history, so that
     * going back leaves the game.
     * @param {Partial<Address>} change
     */
    go(change) {
        this.show(change);
        history.replaceState(null, "", this.link({}));
    }

    /**
     * @param {string} key
     * @returns {Partial<Address> | undefined} where it leads
     */
    destinationOf(key) {
        const { move, viewer } = this.address;
        return new Map(
            Object.entries({
                ArrowLeft: { move: move - 1 },
                ArrowRight: { move: move + 1 },
                PageUp: { move: move - 10 },
                PageDown: { move: move + 10 },
                Home: { move: 0 },
                End: { move: this.game.lastStep },
                f: { move: this.nextFailure() },
                v: { viewer: viewer + 1 },
            }),
        ).get(key.length === 1 ? key.toLowerCase() : key);
    }

    drawHeading() {
        const { game, seed, rules } = this.game.opening;
        const { name, unchecked, failure } = this.entry;
        document.title = `${name} · misdeal`;
        fill(byId("name"), {}, name);
        const waived = unchecked.length > 0 ? ` · not checked: ${unchecked.join(", ")}` : "";
        fill(byId("about"), {}, `${game} · rules ${rules} · seed ${seed}${waived}`);
        fill(
            byId("verdict"),
            {
                class: classes("pill", failure ? "bad" : "good"),
                href: failure !== null && this.link({ move: this.nextFailure() }),
            },
            failure ? "Jump to the failure" : "All held",
        );
        const views = Array.from({ length: this.game.seatCount + 1 }, (_, viewer) =>
            element(
                "a",
                {
                    href: this.link({ viewer }),
                    "aria-current": viewer === this.address.viewer && "true",
                },
                viewer === 0 ? "Everything" : `p${viewer}`,
            ),
        );
        fill(byId("views"), {}, views);
    }

    drawTransport() {
        const { lastStep, failedSteps } = this.game;
        const slider = /** @type {HTMLInputElement} */ (byId("slider"));
        slider.max = String(lastStep);
        slider.value = String(this.address.move);
        fill(byId("counter"), { href: this.link({}) }, `Move ${slider.value} of ${lastStep}`);
        const marks = failedSteps
            .slice(0, MARK_MAX)
            .map((step) => element("i", { style: `left: ${(100 * step) / (lastStep || 1)}%` }));
        fill(byId("marks"), {}, marks);
    }

    drawLog() {
        const { move: current, viewer } = this.address;
        const first = Math.max(0, current - LOG_REACH);
        const rows = this.game.steps.slice(first, current + LOG_REACH).map((step, index) =>
            element(
                "a",
                {
                    href: this.link({ move: first + index }),
                    class: step.failures.length > 0 && "bad",
                    "aria-current": first + index === current && "step",
                },
                element("span", { class: "number" }, String(first + index)),
                step.move && element("b", {}, `p${step.move.seat}`),
                element("span", {}, step.move ? this.game.moveText(step.move, viewer) : "start"),
            ),
        );
        const log = fill(byId("log"), {}, rows);
        log.scrollTop = rows[current - first].offsetTop - log.clientHeight / 2;
    }
}
