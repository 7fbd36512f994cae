// The adapter's answers, for engines that are handed moves and for those that ask.
import assert from "node:assert/strict";
import { test } from "node:test";
import { adapter, deal, hello, move, talk } from "./talk.mjs";

/** Players add 1 or 2 in turn, up to 4. `settings` is source code that adds to or replaces these. */
const counting = (settings = "") => `
    class Illegal extends Error {}
    function add(game, text) {
        if (!/^add [12]$/.test(text)) throw text === "oops" ? new TypeError("oops") : new Illegal("no such move");
        game.total += Number(text.at(-1));
        game.turn++;
    }
    serve({
        name: "count", seats: 2, create: (seed) => ({ seed, total: 0, turn: 0 }), apply: add,
        toMove: (game) => (game.total >= 4 ? null : (game.turn % 2) + 1), moves: () => ["add 1", "add 2"],
        ${settings}
    });`;

test("a game is played to its end, singly or in a batch", () => {
    const moves = [[1, "add 2"], [2, "add 2"]];
    const program = counting("winners: () => [2], scores: (game) => [game.total, 0], seatCount: () => 2");
    const replies = talk(program, [deal(7), ...moves.map((each) => move(...each)), deal(7), { op: "apply_all", moves }]);
    assert.deepEqual(replies[0], { state: { seed: 7, total: 0, turn: 0 }, to_move: 1, moves: ["add 1", "add 2"], scores: [0, 0], seats: 2 });
    assert.deepEqual([replies[2].to_move, replies[2].moves, replies[2].winners, replies[2].scores], [null, [], [2], [4, 0]]);
    assert.deepEqual(replies[4], replies[2]);
});

test("hello has what was declared", () => {
    const settings = `cards: ["Ace", { name: "Elf", text: "Taps.", cost: 1 }], options: { size: [1, 2] }, maxMoves: 4,
        publicVerbs: ["add"], invariants: { lowTotal() {} }, view: (game) => game, load() {}`;
    assert.deepEqual(talk(counting(settings), [hello])[0], {
        protocol: 1,
        name: "count",
        seats: 2,
        cards: ["Ace", { name: "Elf", text: "Taps." }],
        options: { size: { help: "1, 2", values: ["1", "2"] } },
        public_verbs: ["add"],
        invariants: ["low-total"],
        max_moves: 4,
        waived_laws: [],
        changes: true,
        requests: ["apply_all", "set", "view"],
    });
});

test("cards may be given by their names", () => {
    assert.deepEqual(talk(counting(`cards: { Elf: "Taps." }`), [hello])[0].cards, [{ name: "Elf", text: "Taps." }]);
});

test("an option that is declared as a list has no other value", () => {
    const program = counting("options: { size: [1, 2], pace: { values: [1] } }");
    const replies = talk(program, [deal(1, { size: "0" }), deal(1, { size: "2", pace: "0" })]);
    assert.deepEqual(replies.map((reply) => reply.refused), ["size must be one of 1, 2", undefined]);
});

test("an engine's error is a refusal only if it is of the given class, and the move is not listed", () => {
    const requests = [deal(), move(1, "add 3"), move(1, "oops"), deal(), move(1, "add 9")];
    const outcomes = (settings) =>
        talk(counting(`moves: () => ["add 9"], ${settings}`), requests).map((reply) => reply.refused ?? reply.error);
    const crash = "Illegal: no such move";
    assert.deepEqual(outcomes(""), [undefined, crash, "TypeError: oops", undefined, crash]);
    assert.deepEqual(outcomes("refusals: [Illegal]"), [undefined, "no such move", "TypeError: oops", undefined, crash]);
    assert.deepEqual(outcomes("refusals: true"), [undefined, "no such move", "oops", undefined, crash]);
    assert.deepEqual(outcomes("refusals: true, candidates: true"), [undefined, "no such move", "oops", undefined, "no such move"]);
});

test("a refusal shows what it changed", () => {
    const program = counting(`apply(game) { game.total++; throw new Refusal("no"); }`);
    const reply = talk(program, [deal(), move(1, "add 1")])[1];
    assert.deepEqual([reply.refused, reply.state.total], ["no", 1]);
});

test("other seats and late moves are refused, unless the engine judges them", () => {
    const requests = [deal(), move(2, "add 2"), move(1, "add 2"), move(2, "add 2"), move(1, "add 1")];
    const reasons = (settings) => talk(counting(settings), requests).map((reply) => reply.refused ?? "");
    assert.deepEqual(reasons(""), ["", "it is not your turn", "", "", "the game is over"]);
    assert.deepEqual(reasons("checksSeats: true"), ["", "", "", "", ""]);
});

for (const settings of ["checksMoves: false", `apply: undefined, moves: (game) => ({ "add 1": () => add(game, "add 1") })`]) {
    test(`an engine that is never asked has the law waived: ${settings}`, () => {
        const replies = talk(counting(settings), [hello, deal(), move(1, "oops"), move(1, "add 1")]);
        assert.deepEqual(replies[0].waived_laws, ["valid-is-listed"]);
        assert.deepEqual([replies[2].refused, replies[3].state.total], ["that is not a legal move", 1]);
    });
}

test("an engine may be async, and return its next state", () => {
    const settings = `returnsGame: true, load: (game, state) => state,
        apply: async (game) => { await new Promise((done) => setTimeout(done, 1)); return { ...game, total: game.total + 1 }; }`;
    const replies = talk(counting(settings), [deal(), { op: "set", state: { total: 2, turn: 1 } }, move(2, "add 1")]);
    assert.deepEqual(replies[2].state, { total: 3, turn: 1 });
});

test("a stack starts in the engine, and has no frame of the adapter", () => {
    const { stack } = talk(counting(), [deal(), move(1, "oops")])[1];
    assert.match(stack, /^TypeError: oops\n +at Object\.add .*engine\.mjs/);
    assert.ok(!stack.includes(adapter));
});

test("whatever else goes wrong in a move is its error", () => {
    const errorOf = (apply) => talk(counting(`apply: ${apply}`), [deal(), move(1, "add 1"), deal()])[1].error;
    assert.equal(errorOf(`() => { throw "no"; }`), 'exception: "no" was thrown');
    assert.equal(errorOf(`async () => { Promise.reject(new RangeError("forgotten")); }`), "RangeError: forgotten");
    assert.match(errorOf("() => new Promise(() => {})"), /nothing can settle/);
});

test("an invariant that gives a reason or throws is broken", () => {
    const program = counting(`invariants: { zero: (game) => game.total > 0 && "above", odd: (game) => game.total && game.a.b }`);
    const replies = talk(program, [deal(), move(1, "add 1")]);
    assert.equal(replies[0].broken, undefined);
    assert.equal(replies[1].broken.zero, "above");
    assert.match(replies[1].broken.odd, /^TypeError/);
});

test("all prints go to the log", () => {
    const program = `import { writeSync } from "node:fs"; import { execSync } from "node:child_process";
        console.log("loading");
        ${counting(`apply() { process.stdout.write("stream "); writeSync(1, "raw "); execSync("echo child", { stdio: "inherit" }); }`)}`;
    assert.equal(talk(program, [deal(), move(1, "add 1")]).log, "loading\nstream raw child\n");
});

test("chance depends on all of the seed, and on nothing else", () => {
    const program = `import { randomBytes, randomInt, randomUUID, webcrypto } from "node:crypto";
        const captured = Math.random;
        const draw = () => ({ draws: [captured(), randomInt(1e9), randomUUID(), randomBytes(8).toString("hex"),
            webcrypto.getRandomValues(new Uint32Array(1))[0]] });
        ${counting(`create: draw, toMove: () => 1, view: draw, refusals: true, returnsGame: true,
            apply: (game, text) => { const next = draw(); add({}, text); return next; }`)}`;
    const straight = talk(program, [deal(5), move(1, "add 1"), deal(5n + 2n ** 63n)]);
    const roundabout = talk(program, [deal(6), deal(5), move(1, "oops"), { op: "view", seat: 1 }, move(1, "add 1")]);
    assert.deepEqual([roundabout[1].state, roundabout[4].state], [straight[0].state, straight[1].state]);
    straight[0].state.draws.forEach((value, index) => assert.notEqual(value, straight[2].state.draws[index]));
    // Recorded games depend on this staying the same.
    assert.equal(straight[0].state.draws[0], 0.783944257496194);
});

for (const [settings, message] of [
    ["toMove: () => 0", /`toMove` has 0 for a seat.*counted from 1/],
    ["toMove: undefined", /needs `toMove`/],
    ["to_move: () => 1", /Write `toMove`/],
    ["moves: () => [{ card: 3 }]", /the move {"card":3}\. A move is a text/],
    ["moves: async () => []", /`moves` has a promise/],
    ["apply: undefined", /needs `apply`/],
    ["create() {}", /`create` must return the game/],
    ["create: () => new (class { #total = 0; })(), toMove: () => 1", /give `state/],
    ["invariants: { sound: () => true }", /`sound` returned true/],
    ["toMove: () => null, winners: () => [0]", /`winners` has 0/],
    ["secret: 'deck'", /`secret` must be an array/],
]) {
    test(`a mistake is told as one: ${settings}`, () => assert.match(talk(counting(settings), [deal()])[0].adapter_error, message));
}

for (const [kind, prefix] of [["async", "await ask"], ["", "ask.sync"]]) {
    const asking = `serve({ name: "t", seats: 2, ${kind} play(seed, options, ask) {
        const game = ask.watch({ seed });
        try {
            game.bid = ${prefix}(1, { "bid low": 1, "bid high": 2 }, "How much?");
        } catch {
            game.bid = ${prefix}(1, ["insist"]);
        }
        if (game.bid === 2) game.missing.key;
        game.kept = ${prefix}.some(2, ["Ace", "Two", "Two"], { verb: "keep", least: 1, most: 2 });
    } });`;

    test(`an engine asks its players by ${prefix}`, () => {
        const moves = [[1, "bid low"], [2, "keep Two"], [2, "keep Two"]];
        const replies = talk(asking, [deal(), move(1, "bid"), ...moves.map((each) => move(...each)), deal(), { op: "apply_all", moves }]);
        assert.deepEqual([replies[0].prompt, replies[1].refused], ["How much?", "that is not a legal move"]);
        assert.deepEqual([replies[2].moves, replies[3].moves], [["keep Ace", "keep Two"], ["keep Ace", "keep Two", "done"]]);
        assert.deepEqual([replies[4].state, replies[4].to_move], [{ seed: 1, bid: 1, kept: ["Two", "Two"] }, null]);
        assert.deepEqual(replies[6].state, replies[4].state);
    });

    test(`a game that waits in ${prefix}, or has thrown, gives way to the next`, () => {
        const replies = talk(asking, [deal(1), deal(2), move(1, "bid high"), deal(3), move(1, "bid low")]);
        assert.deepEqual([replies[1].state, replies[4].state], [{ seed: 2 }, { seed: 3, bid: 1 }]);
        assert.match(replies[2].error, /^TypeError/);
    });
}

test("questions that are asked together come one at a time", () => {
    const program = `serve({ name: "t", seats: 2, async play(seed, options, ask) {
        const game = ask.watch({ signs: [] });
        await Promise.all([1, 2].map(async (seat) => game.signs.push(await ask(seat, ["rock", "paper"]))));
    } });`;
    const replies = talk(program, [deal(), move(1, "rock"), move(2, "paper")]);
    assert.deepEqual(replies.map((reply) => [reply.to_move, reply.state.signs]), [[1, []], [2, ["rock"]], [null, ["rock", "paper"]]]);
});
