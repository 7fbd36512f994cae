// The viewer of one game, as a reader uses it.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { misdeal, recordLongGame, report, scratch, testPlugins } from "./browser.mjs";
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

test("steps through a game with the keys, the buttons and the slider", async (context) => {
    const page = await open(context, report(write("short.trace", SHORT_GAME)));
    assert.equal(await textOf(page, "#counter"), "Move 0 of 3");
    assert.deepEqual(await cardsIn(page, "p2.hand"), ["Acorn×2"]);
    assert.deepEqual(await cardsIn(page, "deck"), ["Dagger", "Acorn"]);
    assert.equal(await page.locator("#decision li").count(), 7);
    assert.match(await textOf(page, "#decision .chosen"), /play Bell/);

    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await cardsIn(page, "p1.hand"), ["Crown", "Dagger"]);
    assert.deepEqual(await textsOf(page, '[data-path="p1.hand"] .card.changed'), ["Dagger"]);
    assert.deepEqual(await textsOf(page, "#events li"), ["p1 plays Bell for 2", "p1 draws Dagger"]);
    assert.match(await textOf(page, "#changes"), /p1\.score0 → 2.*p1\.hand−\sBell \+\sDagger/);
    assert.deepEqual(await textsOf(page, "#checks li"), ["✓ expect p1.score = 2"]);
    assert.match(page.url(), /#move=1$/);

    await page.click("#last");
    await page.keyboard.press("ArrowRight");
    assert.equal(await textOf(page, "#counter"), "Move 3 of 3");
    await page.locator("#slider").fill("1");
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await cardsIn(page, "p1.hand"), ["Bell", "Crown"]);
});

test("jumps to the failure, and follows a link to a seat's view", async (context) => {
    const url = report(write("short.trace", SHORT_GAME));
    const page = await open(context, url);
    await page.click("#verdict");
    await reaches(page, "Move 2 of");
    assert.match(await textOf(page, ".failure"), /Line 9.*p2\.score/);
    assert.deepEqual(await textsOf(page, "#checks li"), ["✗ expect p2.score = 7"]);

    await page.goto(`${url}#move=1&as=p2`);
    await reaches(page, "Move 1 of");
    assert.deepEqual(await cardsIn(page, "p1.hand"), ["?×2"]);
    assert.doesNotMatch(await textOf(page, "#viewer"), /Dagger|Crown/);
    await page.click("#views a:first-child");
    await page.locator("#events", { hasText: "draws Dagger" }).waitFor();

    await page.goto(`${url}#move=99`);
    await reaches(page, "Move 3 of 3");
});

for (const name of ["dominion", "mariash", "mtg"]) {
    test(`holds the positions of ${name} that \`show\` prints`, async (context) => {
        misdeal(["record", name, "--seed", "3", "--max-moves", "200", "-o", "game.trace"]);
        const page = await open(context, report("game.trace"));
        const last = Number(await page.getAttribute("#slider", "max"));
        for (const move of [0, last >> 2, last >> 1, last]) {
            for (const viewer of [0, 2]) {
                const view = viewer > 0 ? ["--as", `p${viewer}`] : [];
                const words = ["show", "game.trace", "--json", "--at", String(move), ...view];
                const wanted = JSON.parse(misdeal(words));
                delete wanted["moves.count"];
                const shown = await page.evaluate(
                    `openViewer.show({move: ${move}, viewer: ${viewer}}),
                     openViewer.game.position(${move})`,
                );
                const values = new Map(shown.map(({ path, value }) => [path.name, String(value)]));
                for (const [path, value] of Object.entries(wanted)) {
                    const empty = ["", "0", "no", "none"].includes(String(value)) && String(value);
                    assert.equal(values.get(path) ?? empty, String(value), `${path} at ${move}`);
                }
            }
        }
    });
}

test("shows the game up to a move that cannot be made", async (context) => {
    const page = await open(context, report(write("illegal.trace", [...SHORT_GAME, "p1 pass"])));
    await page.keyboard.press("End");
    assert.match(await textOf(page, ".failure"), /illegal-move.*move 4, which was not made/);
});

test("shows each comment at its move", async (context) => {
    const file = write("comments.trace", [
        "# The title,",
        "# on <two> lines.",
        ...SHORT_GAME.slice(0, 5),
        "# Before the bell.",
        "p1 play Bell",
        "expect p1.score = 2 # On a check.",
        "p2 swap Acorn # On a move.",
        "p1 pass",
        "",
        "# The next title.",
        ...SHORT_GAME.slice(0, 2),
        "# The last word.",
    ]);
    const url = report(file);
    const wanted = {
        "game=1&move=0": ["The title,\non <two> lines."],
        "game=1&move=1": ["Before the bell.", "On a check."],
        "game=1&move=2": ["On a move."],
        "game=1&move=3": [],
        "game=2&move=0": ["The next title.", "The last word."],
    };
    const page = await open(context, url);
    for (const [address, comments] of Object.entries(wanted)) {
        await reopen(page, `${url}#${address}`);
        assert.deepEqual(await textsOf(page, "#comments li"), comments, address);
    }
});

test("says that all held only if all was checked", async (context) => {
    misdeal(["record", "mariash", "--seed", "1", "-o", "game.trace"]);
    assert.equal(await textOf(await open(context, report("game.trace")), "#verdict"), "All held");
    for (const flags of [["--ignore-hashes"], ["--skip", "no-leak"]]) {
        const page = await open(context, report("game.trace", flags));
        assert.equal(await textOf(page, "#verdict"), "Partly checked");
        assert.match(await textOf(page, "#caveats"), new RegExp(`checked: ${flags[1] ?? "hash"}`));
    }
});

test("says that a finding does not fail on this build", async (context) => {
    const run = fuzz(faulty("scores_too_much"), "scores", 1);
    const name = readdirSync(join(scratch, run)).find((file) => file.endsWith(".trace"));
    const file = join(run, name);
    let page = await open(context, report(file, ["--plugin", join(testPlugins, "toy.so")]));
    assert.equal(await textOf(page, "#verdict"), "Does not fail on this build");
    assert.match(await textOf(page, "#caveats"), /promise\/scores-its-worth.*--plugin/);

    page = await open(context, report(file, ["--plugin", faulty("flips_past_state")]));
    assert.match(await textOf(page, "#caveats"), /fails in another way/);
    page = await open(context, report(file, ["--plugin", faulty("scores_too_much")]));
    assert.equal(await textOf(page, "#verdict"), "Jump to the failure");
    assert.equal(await textOf(page, "#caveats"), "Not checked: conserved.");
});

test("shows a crash in the deal, with its stack", async (context) => {
    const flags = ["--plugin", faulty("aborts_in_deal")];
    const file = write("deal.trace", [...SHORT_GAME.slice(0, 2), "option copies = 7"]);
    const page = await open(context, report(file, flags));
    assert.match(await textOf(page, ".failure h2"), /^crash\/abort/);
    assert.match(await textOf(page, ".failure pre"), /deal_aborting/);
    assert.match(await textOf(page, "#board"), /never dealt/);
});

test("keeps a file's name and a trace's lines as text", async (context) => {
    const line = "reject p2 pass because </script><img src=x>";
    const file = write("<img src=x>.trace", ["misdeal 1", "game toy", line]);
    const page = await open(context, report(file));
    assert.equal(await textOf(page, "#name"), "<img src=x>.trace");
    assert.equal(await textOf(page, "#checks li"), `✗ ${line}`);
    assert.equal(await page.locator("img").count(), 0);
});

test("follows the system's dark theme", async (context) => {
    const url = report(write("short.trace", SHORT_GAME));
    const brightness = async (colorScheme) => {
        const page = await open(context, url, { colorScheme });
        const colour = await page.evaluate("getComputedStyle(document.body).backgroundColor");
        return Number(/\d+/.exec(colour)[0]);
    };
    assert.ok((await brightness("light")) > 200 && (await brightness("dark")) < 50);
});

test("fits a game of 5,000 moves in 5 MB", async (context) => {
    const page = await open(context, `${report(recordLongGame())}#move=5000`);
    assert.equal(await textOf(page, "#counter"), "Move 5000 of 5000");
    assert.ok(statSync(join(scratch, "report.html")).size < 5_000_000);
});
