// What the report shows a seat. tests/cli/test_report_seat.sh looks at the bytes of `--as`.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { report } from "./browser.mjs";
import {
    cardsIn,
    faulty,
    fuzz,
    open,
    reaches,
    reopen,
    SHORT_GAME,
    textOf,
    textsOf,
    write,
} from "./page.mjs";

/** Returns all that is drawn, with tooltips, links and the title. */
async function allShown(page) {
    const parts = await page.locator("#viewer:visible, #overview:visible").innerHTML();
    return `${await page.title()} ${parts}`;
}

/** Only p1 may know of the Crown and the Dagger, and nobody of the seed. */
const SECRETS = /Crown|Dagger|987654/;
const SECRET_GAME = [
    "# p1 holds the Crown.",
    ...SHORT_GAME.slice(0, 2),
    "seed 987654",
    ...SHORT_GAME.slice(2, 5),
    "expect p1.hand has Crown",
    "p1 play Bell @0000000000000000 # and draws the Dagger",
    "expect p1.hand = Acorn",
    "expect p2.score = 7",
    "p2 pass",
    "reject p1 play Crown",
    "p1 play Acorn",
];
const secretFile = (folder = ".") => write(`${folder}/Crown-987654.trace`, SECRET_GAME);

test("shows a seat nothing hidden at any move, and still that the trace fails", async (context) => {
    const page = await open(context, report(secretFile()));
    assert.match(await allShown(page), SECRETS);
    await page.click("#views a:last-child");
    await page.locator("#views [aria-current]", { hasText: "p2" }).waitFor();
    const failures = [];
    for (let move = 0; move <= 2; move++) {
        await reaches(page, `Move ${move} of 2`);
        assert.doesNotMatch(await allShown(page), SECRETS, `at move ${move}`);
        failures.push(await page.locator(".failure").count());
        await page.keyboard.press("ArrowRight");
    }
    assert.deepEqual(failures, [0, 3, 2]);
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await textsOf(page, "#checks li"), ["✗ expect p2.score = 7"]);
    assert.match((await textsOf(page, ".failure")).join(), /p2\.score: expected 7/);
});

test("shows a seat its own checks, and not another's", async (context) => {
    const url = report(resolve("corpus/mariash/rules/04-talon-limits.trace"));
    const own = await open(context, `${url}#move=3&as=p1`);
    assert.match(await textOf(own, "#checks"), /expect talon = 7C, 9S/);
    const other = await open(context, `${url}#move=3&as=p2`);
    assert.match(await textOf(other, "#checks"), /as p2 talon = 2 \?/);
    assert.doesNotMatch(await allShown(other), /7C|9S/);
    await other.keyboard.press("ArrowLeft");
    assert.doesNotMatch(await allShown(other), /7C|9S/);
});

test("never opens every hand for a seat that is misspelled or unknown", async (context) => {
    const url = report(secretFile());
    const page = await open(context, url);
    for (const part of ["as=P2", "AS=p2", "as=2", "as=p2%20", "as%3Dp2", "amp;as=p2"]) {
        await reopen(page, `${url}#move=0&${part}`);
        assert.deepEqual(await cardsIn(page, "p2.hand"), ["Acorn×2"], part);
        assert.doesNotMatch(await allShown(page), SECRETS, part);
    }
    for (const part of ["as=p9", "as=p3", "as=p0", "as=0", "as=junk", "as=", "as=p2.", "as:p2"]) {
        await reopen(page, `${url}#move=0&${part}`);
        assert.match(await textOf(page, "#board"), /names no seat/, part);
        assert.doesNotMatch(await allShown(page), SECRETS, part);
    }
    await page.keyboard.press("ArrowRight");
    await reopen(page, page.url());
    assert.doesNotMatch(await allShown(page), SECRETS);
});

test("shows a seat another's public move whole, and a private one cut", async (context) => {
    const trace = write("cellar.trace", [
        "misdeal 1",
        "game dominion",
        "option kingdom = Cellar",
        "set p1.hand = Cellar, Gold",
        "p1 play_action Cellar",
        "p1 discard_for_cellar Gold",
    ]);
    const page = await open(context, `${report(trace)}#move=2&as=p2`);
    await reaches(page, "Move 2 of");
    const text = await textOf(page, "#viewer");
    assert.match(text, /play_action Cellar/);
    assert.match(text, /discard_for_cellar …/);
    assert.doesNotMatch(text, /discard_for_cellar Gold/);
});

test("keeps a seat's view on the way through the overview", async (context) => {
    write("folder/short.trace", SHORT_GAME);
    secretFile("folder");
    const page = await open(context, `${report("folder")}#game=1&as=p2`);
    await page.click("#back");
    await page.locator("#traces").waitFor();
    assert.doesNotMatch(await allShown(page), SECRETS);
    await page.click("#traces a");
    await reaches(page, "Move 1 of");
    assert.doesNotMatch(await allShown(page), SECRETS);
});

test("shows a seat neither the findings nor the coverage of a run", async (context) => {
    const plugin = faulty("scores_too_much");
    const url = report(fuzz(plugin, "run", 1), ["--plugin", plugin]);
    assert.match(await allShown(await open(context, url)), /Crown/);
    const page = await open(context, `${url}#as=p2`);
    assert.doesNotMatch(await allShown(page), /Crown/);
    assert.ok((await page.locator("#traces .bad").count()) > 0);
});

test("offers no other view on the page of one seat", async (context) => {
    const url = report(secretFile(), ["--as", "p2"]);
    const page = await open(context, url);
    for (const part of ["", "#as=p1", "#as=junk"]) {
        await reopen(page, url + part);
        await page.keyboard.press("v");
        assert.deepEqual(await textsOf(page, "#views a"), ["p2"]);
        assert.deepEqual(await cardsIn(page, "p1.hand"), ["?×2"]);
        assert.deepEqual(await cardsIn(page, "p2.hand"), ["Acorn×2"]);
    }
});
