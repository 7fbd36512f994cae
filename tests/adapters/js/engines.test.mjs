// misdeal on engines from npm. Each fault that it finds is then shown on the engine alone.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { root } from "./talk.mjs";

const require = createRequire(import.meta.url);
const program = resolve(root, process.env.MISDEAL_BUILD ?? "build-gcc", "bin/misdeal");
const folder = mkdtempSync(join(tmpdir(), "misdeal-"));
after(() => rmSync(folder, { recursive: true }));

/** Runs a command, which must end with that status, and returns all that it printed. */
function misdeal(status, command) {
    const env = { ...process.env, MISDEAL_PLUGIN_PATH: join(root, "tests/bridge/outside") };
    const result = spawnSync(program, command.split(" "), { cwd: folder, env, encoding: "utf8" });
    assert.equal(result.status, status, result.stdout + result.stderr);
    return result.stdout + result.stderr;
}

const read = (file) => readFileSync(join(folder, file), "utf8");
const writeCase = (game, ...lines) =>
    writeFileSync(join(folder, "case.trace"), ["misdeal 1", `game ${game}`, "seed 1", ...lines, ""].join("\n"));

/** Plays a hand of poker-ts, whose deal is random here, and returns the table. */
function playHand(stacks, moves) {
    const table = new (require("poker-ts").Table)({ smallBlind: 1, bigBlind: 2 }, stacks.length);
    stacks.forEach((stack, seat) => table.sitDown(seat, stack));
    table.startHand(0);
    for (const [action, size] of moves.map((move) => move.split(" "))) {
        table.actionTaken(action, size && Number(size));
        while (table.isHandInProgress() && !table.isBettingRoundInProgress()) {
            if (table.areBettingRoundsCompleted()) table.showdown();
            else table.endBettingRound();
        }
    }
    return table;
}

test("poker-ts, which shuffles with crypto, deals from the seed", () => {
    const record = (seed) => misdeal(0, `record poker --seed ${seed} --max-moves 0`).match(/start @\w+/)[0];
    assert.equal(record(1), record(1));
    assert.notEqual(record(1), record(2));
});

test("poker-ts loses the chips that an all-in player wins", () => {
    assert.match(misdeal(1, "fuzz poker --seed 1 --games 200 --first --skip valid-is-listed --out lost"), /invariant\/chips/);
    writeCase("poker", "p1 raise 10", "p2 raise 19", "p3 call", "p1 call", "p2 fold");
    assert.match(misdeal(1, "replay case.trace --skip valid-is-listed"), /a hand ended with 26 of 62 chips/);

    const chipsAfter = () =>
        playHand([12, 20, 30], ["raise 10", "raise 19", "call", "call", "fold"])
            .seats()
            .reduce((total, seat) => total + (seat?.totalChips ?? 0), 0);
    assert.ok(Array.from({ length: 100 }, chipsAfter).includes(26));
});

test("poker-ts takes a check from a player who faces a bet", () => {
    writeCase("poker", "p1 check");
    assert.match(misdeal(1, "replay case.trace"), /valid-is-listed\/unlisted/);

    assert.deepEqual(playHand([12, 20, 30], []).legalActions().actions, ["fold", "call", "raise"]);
    assert.equal(playHand([12, 20, 30], ["check"]).seats()[0].betSize, 2);
});

test("Crazy Eights on boardgame.io is recorded, replayed and shown to a seat", () => {
    misdeal(0, "record crazy-eights --seed 1 --max-moves 12 -o eights.trace");
    assert.match(read("eights.trace"), /^p2 nameSuit /m);
    misdeal(0, "replay eights.trace --hashes-only");
    const shown = misdeal(0, "show eights.trace --as p1 --at 12");
    assert.match(shown, /p1\.hand.*-(clubs|hearts|spades|diamonds)/);
    assert.doesNotMatch(shown, /(p2\.hand|stock).*-(clubs|hearts|spades|diamonds)/);
});

test("Crazy Eights counts a card that its player does not hold as a move", () => {
    const play = { arguments: { entity: 26 } };
    writeCase("crazy-eights", `reject p1 playCard ${JSON.stringify(play)}`);
    assert.match(misdeal(1, "replay case.trace --hashes-only"), /should be refused, but it is legal/);

    const rules = require(join(root, "node_modules/board-game-engine/examples/eights.json"));
    const game = require("board-game-engine").gameFactory(rules, "eights");
    const client = require("boardgame.io/client").Client({ game, debug: false });
    const [stock] = client.store.getState().G.bank.tracker[0].entities;
    client.moves.playCard({ arguments: { entity: stock.entities[0].entityId } });
    assert.equal(client.store.getState().ctx.numMoves, 1);
});

test("misdeal takes a part of a list as a change, if the list has that part", () => {
    const engine = (change) => `#!/bin/sh
        while read -r request; do case $request in
        *hello*) echo '{"protocol":1,"name":"list","seats":1,"changes":true}' ;;
        *new*) echo '{"state":{"deck":["a","b","c"]},"to_move":1,"moves":["go"]}' ;;
        *) echo '{"changes":[${change}],"to_move":null,"moves":[]}' ;;
        esac; done`;
    writeCase("list", "p1 go", "expect deck = a, x, y, c");
    writeFileSync(join(folder, "list.engine"), engine('[["deck"],["x","y"],1,1]'), { mode: 0o755 });
    misdeal(0, "replay case.trace --hashes-only --plugin ./list.engine");
    writeFileSync(join(folder, "list.engine"), engine('[["deck"],[],2,2]'));
    assert.match(misdeal(2, "replay case.trace --hashes-only --plugin ./list.engine"), /has a change, number 1/);
});
