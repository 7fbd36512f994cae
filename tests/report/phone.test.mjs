// The report in a narrow window.
import assert from "node:assert/strict";
import { test } from "node:test";
import { misdeal, report } from "./browser.mjs";
import { faulty, fuzz, open, placeOf, reaches, SHORT_GAME, write } from "./page.mjs";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

/** Returns the text of each element that reaches past the window's right edge. */
function cutOff(page) {
    return page.locator("body *:visible").evaluateAll((nodes) =>
        nodes
            .filter((node) => node.getBoundingClientRect().right > 390)
            .map((node) => node.textContent),
    );
}

test("has the board near the top, and a slider as wide as the window", async (context) => {
    misdeal(["record", "mariash", "--seed", "1", "-o", "game.trace"]);
    const page = await open(context, report("game.trace"), PHONE);
    for (let move = 0; move < 6; move++) {
        assert.ok((await placeOf(page, "#board")).top < 500, `at move ${move}`);
        await page.tap("#next");
    }
    assert.ok((await page.locator("#slider").boundingBox()).width > 340);
    assert.deepEqual(await cutOff(page), []);
    await page.locator("#changes").scrollIntoViewIfNeeded();
    assert.ok((await placeOf(page, "#next")).inSight);
});

for (const width of [390, 900]) {
    test(`opens the list of moves at ${width} px`, async (context) => {
        const viewport = { width, height: 844 };
        const page = await open(context, report(write("short.trace", SHORT_GAME)), { viewport });
        await page.click("#log-switch");
        await page.click("#log a:last-child");
        await reaches(page, "Move 3 of 3");
        await page.click("#log-switch");
        assert.ok(await page.locator("#log").isHidden());
    });
}

test("fits a run's page, and opens a finding with its failure in sight", async (context) => {
    const plugin = faulty("null_pointer");
    const url = report(fuzz(plugin, "run", 1), ["--plugin", plugin]);
    const page = await open(context, url, { viewport: { width: 390, height: 500 } });
    assert.deepEqual(await cutOff(page), []);
    assert.ok((await page.locator("#plot text").first().boundingBox()).height >= 11);
    await page.click("#findings a");
    await reaches(page, "Move");
    assert.ok((await placeOf(page, ".failure")).inSight);
    assert.deepEqual(await cutOff(page), []);
    await page.locator("#board .panel").last().scrollIntoViewIfNeeded();
    assert.ok(!(await placeOf(page, ".failure")).inSight);
    await page.keyboard.press("f");
    assert.ok((await placeOf(page, ".failure")).inSight);
});
