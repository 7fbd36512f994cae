// What the tests of the report share: one browser, and ways to read its page.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { launch, misdeal, scratch, testPlugins } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

/** Opens `url` for a test, which then fails on any script error, and any request but the page's. */
export async function open(context, url, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
    const troubles = [];
    page.setDefaultTimeout(10_000);
    page.on("pageerror", (error) => troubles.push(error));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
    context.after(async () => {
        await page.close();
        assert.deepEqual(troubles, []);
    });
    await page.goto(url);
    return page;
}

/** Loads `url` afresh, even if only its part after `#` is new. A new page would take longer. */
export async function reopen(page, url) {
    await page.goto("about:blank");
    await page.goto(url);
}

/** Writes a file in the scratch folder, and returns its name. */
export function write(name, lines) {
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    writeFileSync(join(scratch, name), `${lines.join("\n")}\n`);
    return name;
}

export const textOf = (page, selector) => page.locator(selector).first().textContent();
export const textsOf = (page, selector) => page.locator(selector).allTextContents();
export const cardsIn = (page, path) => textsOf(page, `[data-path="${path}"] .card`);
export const reaches = (page, counter) => page.locator("#counter", { hasText: counter }).waitFor();

export const SHORT_GAME = [
    "misdeal 1",
    "game toy",
    "set p1.hand = Bell, Crown",
    "set p2.hand = 2 Acorn",
    "set deck = Dagger, Acorn",
    "p1 play Bell",
    "expect p1.score = 2",
    "p2 swap Acorn",
    "expect p2.score = 7",
    "p1 pass",
];

/** Returns the path of a variant of the toy game that has a fault. */
export const faulty = (name) => join(testPlugins, "faulty", `${name}.so`);

/** Fuzzes a game or a plugin briefly into `folder`, and returns that. */
export function fuzz(game, folder, status, ...flags) {
    misdeal(["fuzz", game, "--seed", "1", "--games", "100", "--out", folder, ...flags], status);
    return folder;
}

/** Returns the top and bottom of an element in the window, and whether it is there to be seen. */
export function placeOf(page, selector) {
    return page.locator(selector).first().evaluate((node) => {
        const { top, bottom, left } = node.getBoundingClientRect();
        const inSight = node.contains(node.ownerDocument.elementFromPoint(left + 8, top + 8));
        return { top, bottom, inSight };
    });
}
