// Making a report and opening it in headless Chromium. MISDEAL_BUILD names the build tree, and
// CHROMIUM the browser if it is not on the PATH.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const build = resolve(process.env.MISDEAL_BUILD ?? "build");
export const testPlugins = join(build, "tests/plugins");
// The benchmark runs on a build without the tests.
const pluginPath = [testPlugins, join(testPlugins, "faulty")].filter(existsSync).join(":");
// Not in /tmp: Ubuntu's Chromium is a snap, which has a /tmp of its own but can read a home folder.
export const scratch = mkdtempSync(join(build, "report-pages-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Runs misdeal in the scratch folder, and returns its output. It must exit with `status`. */
export function misdeal(words, status = 0) {
    const result = spawnSync(join(build, "bin/misdeal"), words, {
        cwd: scratch,
        encoding: "utf8",
        env: { ...process.env, MISDEAL_PLUGIN_PATH: pluginPath },
    });
    if (result.status !== status) {
        throw new Error(`misdeal ${words.join(" ")} gave ${result.status}: ${result.stderr}`);
    }
    return result.stdout;
}

/** Writes the report of `path`, and returns its URL. */
export function report(path, flags = [], status = 0) {
    misdeal(["report", path, "-o", "report.html", ...flags], status);
    return pathToFileURL(join(scratch, "report.html")).href;
}

/** Records 5,000 moves of a game with large zones, and returns the file's name. */
export function recordLongGame() {
    const decks = ["deck1=100 Island, 10 Ponder, 10 Brainstorm", "deck2=110 Island, 10 Daze"];
    const options = [...decks, "tap_moves=yes"].flatMap((option) => ["--option", option]);
    misdeal(["record", "mtg", "--seed", "1", "--max-moves", "5000", ...options, "-o", "long.trace"]);
    return "long.trace";
}

/** Starts the browser. Chrome comes first, since it is never a snap. */
export function launch() {
    const found = "command -v google-chrome || command -v chromium || command -v chromium-browser";
    const executablePath =
        process.env.CHROMIUM ?? execFileSync("sh", ["-c", found], { encoding: "utf8" }).trim();
    return chromium.launch({ executablePath });
}
