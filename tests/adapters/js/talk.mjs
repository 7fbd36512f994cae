// Talks to the adapter as misdeal does, through pipes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const adapter = new URL("../../../adapters/js/misdeal.mjs", import.meta.url).href;
const binding = new URL("misdeal-boardgame.mjs", adapter).href;

export const hello = { op: "hello", protocol: 1 };
export const deal = (seed = 1, options = {}) => ({ op: "new", seed: String(seed), options });
export const move = (seat, text) => ({ op: "apply", seat, move: text });

/** Returns the state after a reply's changes, as docs/protocol.md defines them. */
function stateAfter(last, { state, changes }) {
    if (changes === undefined) return state;
    const next = JSON.parse(JSON.stringify(last));
    for (const [steps, value, first, count] of changes) {
        const container = steps.slice(0, -1).reduce((part, step) => part[step], next);
        assert.ok(Object.hasOwn(container, steps.at(-1)), `no place ${steps}`);
        if (first === undefined) Object.defineProperty(container, steps.at(-1), { value });
        else container[steps.at(-1)].splice(first, count, ...value);
    }
    return next;
}

/**
 * Runs a program, which may use the adapter's exports, and returns its replies with each whole state
 * filled in. `log` on the result is its standard error.
 */
export function talk(program, requests) {
    const folder = mkdtempSync(join(tmpdir(), "misdeal-"));
    const file = join(folder, "engine.mjs");
    writeFileSync(file, `import { Refusal, serve } from "${adapter}"; import { serveBoardgame } from "${binding}"; ${program}`);
    // Node would connect it by sockets. The pause fills the pipe, so that long replies are written in parts.
    const script = '{ "$0" "$1" 2>&1 >&3 | cat >&2; } 3>&1 | { sleep 0.1; cat; }';
    const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
    const result = spawnSync("sh", ["-c", script, process.execPath, file], { input, cwd: root, maxBuffer: 1 << 28 });
    rmSync(folder, { recursive: true });
    const replies = String(result.stdout).split("\n").slice(0, -1).map((line) => JSON.parse(line));
    assert.equal(replies.length, requests.length, String(result.stderr));
    let last;
    for (const reply of replies.filter((each) => "to_move" in each)) last = reply.state = stateAfter(last, reply);
    return Object.assign(replies, { log: String(result.stderr) });
}
