// The HTML report, as a reader uses it.
import assert from "node:assert/strict";
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, misdeal, recordLongGame, report, scratch } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

/** Opens `url` for a test, which then fails on any script error, and any request but the page's. */
async function open(context, url, options = {}) {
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

function write(name, lines) {
    writeFileSync(join(scratch, name), `${lines.join("\n")}\n`);
    return name;
}

const textOf = (page, selector) => page.locator(selector).first().textContent();
const textsOf = (page, selector) => page.locator(selector).allTextContents();
const cardsIn = (page, path) => textsOf(page, `[data-path="${path}"] .card`);
const reaches = (page, counter) => page.locator("#counter", { hasText: counter }).waitFor();

const SHORT_GAME = [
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

    await page.goto(`${url}#move=99&as=p9`);
    await reaches(page, "Move 3 of 3");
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
                     openViewer.game.position(${move}, ${viewer})`,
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

test("lists several traces", async (context) => {
    misdeal(["record", "toy", "--seed", "1", "--games", "2", "-o", "games"]);
    appendFileSync(join(scratch, "games/toy-2.trace"), SHORT_GAME.join("\n"));
    const page = await open(context, report("games"));
    assert.deepEqual(await textsOf(page, "#traces td:nth-child(2)"), ["24", "24", "3"]);
    await page.click("#traces tr:last-child a");
    await reaches(page, "Move 2 of 3");
    await page.click("#back");
    await page.locator("#traces").waitFor();
});

test("shows a fuzz run, and keeps a plugin's markup as text", async (context) => {
    misdeal(["fuzz", "markup", "--seed", "1", "--games", "300", "--out", "run"], 1);
    const page = await open(context, report("run"));
    const markup = /<\/script><!--<script><img src=x onerror=.*&amp;\uFFFD\[31m\uFFFD/;
    assert.match(await textOf(page, "#findings"), /promise\/nobody-passes/);
    assert.match(await textOf(page, "#findings"), markup);
    const cards = await textsOf(page, "#cards td:first-child");
    assert.deepEqual(cards, ["Acorn", "Bell", "Crown", "Dagger"]);
    assert.match(await page.getAttribute("#plot .line", "d"), /^M[\d.,]+(L[\d.,]+)+$/);

    await page.click("#findings a");
    assert.match(await textOf(page, ".failure"), markup);
    await page.keyboard.press("Home");
    assert.match(await textOf(page, "#decision li"), markup);
    assert.equal(await page.locator("img").count(), 0);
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
