// The report of an engine's game, whose fields nothing declares.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { report } from "./browser.mjs";
import { cardsIn, open, reaches, textOf, textsOf, write } from "./page.mjs";

const GAME = ["misdeal 1", "game coins", "seed 0", "p1 take", "p2 peek", "p2 take Iron", "p1 take"];

test("an engine's lists are zones, with their members as notes", async (context) => {
    const url = report(write("coins.trace", GAME), ["--plugin", resolve("tests/bridge/coins.engine")]);
    const page = await open(context, url);
    await page.keyboard.press("End");
    await reaches(page, "4");
    assert.deepEqual(await cardsIn(page, "p1.purse"), ["Brassworth: 5", "Zincworth: 4"]);
    assert.equal((await cardsIn(page, "bag")).length, 5);
    assert.equal(await textOf(page, '[data-path="p2.seen"] dd'), "Iron");
    assert.deepEqual(await textsOf(page, '[data-path*="worth"]'), []);
});
