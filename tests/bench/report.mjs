// Measures the report of a 5,000-move game: its size, and the time until its last move is drawn.
import { statSync } from "node:fs";
import { join } from "node:path";
import { launch, recordLongGame, report, scratch } from "../report/browser.mjs";

const url = `${report(recordLongGame())}#move=5000`;
const browser = await launch();
const times = [];
for (let round = 0; round < 5; round++) {
    const page = await browser.newPage();
    await page.goto(url);
    times.push(await page.evaluate("new Promise(requestAnimationFrame).then(() => performance.now())"));
    await page.close();
}
await browser.close();
const megabytes = statSync(join(scratch, "report.html")).size / 1e6;
const median = times.sort((left, right) => left - right)[2];
console.log(JSON.stringify({ megabytes, milliseconds: Math.round(median) }));
