// How a state is written, and that its changes add up to it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deal, move, talk } from "./talk.mjs";

const showing = (source, change = "() => {}") =>
    `serve({ name: "t", seats: 2, create: ${source}, toMove: () => 1, moves: () => ["go"], apply: ${change} });`;
const stateOf = (source) => talk(showing(source), [deal()])[0].state;

/** Runs in the engine: edits a state at random, and gives it as the prompt by JSON.stringify. */
function serveRandomEdits(serve, hasCycle) {
    const below = (bound) => Math.floor(Math.random() * bound);
    const oneOf = (list) => list[below(list.length)];
    const key = () => oneOf(["a", "b", "c", "0", "1", "length", "constructor", "__proto__", "é"]);
    const put = (container, name, value) =>
        Object.defineProperty(container, name, { value, enumerable: true, writable: true, configurable: true });
    const value = (depth) => {
        const kind = below(depth > 2 ? 1 : 3);
        if (kind === 0) return oneOf([null, true, false, 0, 1, 0.5, "", "1", "Ace", "null"]);
        const parts = Array.from({ length: below(6) }, () => value(depth + 1));
        return kind === 1 ? parts : Object.fromEntries(parts.map((part) => [key(), part]));
    };
    const containers = (part) => (part instanceof Object ? [part, ...Object.values(part).flatMap(containers)] : []);
    const edit = (game) => {
        const target = oneOf(containers(game.tree));
        const listEdits = [
            () => target.push(value(1)),
            () => target.shift(),
            () => target.reverse(),
            () => target.splice(below(target.length + 1), below(3), ...Array.from({ length: below(3) }, () => value(2))),
            () => target.push(target.shift() ?? null),
            () => (target[below(target.length)] = value(1)),
        ];
        const objectEdits = [
            () => delete target[key()],
            () => put(target, key(), value(1)),
            () => put(target, oneOf(Object.keys(target)) ?? "a", value(2)),
            () => (game.shared = target),
        ];
        oneOf(Array.isArray(target) ? listEdits : objectEdits)();
    };
    serve({
        name: "t",
        seats: 1,
        create() {
            const game = { tree: [value(0), value(0), { a: value(0) }], shared: null, self: "state" };
            return hasCycle ? Object.assign(game, { self: game }) : game;
        },
        toMove: () => 1,
        moves: () => ["edit"],
        apply: (game) => Array.from({ length: below(4) }, () => edit(game)),
        prompt: (game) => JSON.stringify({ ...game, self: "state" }),
    });
}

for (const hasCycle of [false, true]) {
    test(`the changes of random edits give the whole state${hasCycle ? ", beside a cycle" : ""}`, () => {
        const games = Array.from({ length: 60 }, (_, seed) => [deal(seed), ...Array(50).fill(move(1, "edit"))]);
        const replies = talk(`(${serveRandomEdits})(serve, ${hasCycle});`, games.flat());
        for (const reply of replies) assert.equal(JSON.stringify(reply.state), reply.prompt);
        assert.ok(replies.filter((reply) => reply.changes?.length > 0).length > 1000);
    });
}

test("a reply has only what changed", () => {
    const create = "() => ({ deck: [{ n: 1 }, { n: 2 }, { n: 3 }], players: [{ n: 0 }, { n: 0 }] })";
    const reply = talk(showing(create, "(game) => (game.players[1].n = game.deck.shift().n)"), [deal(), move(1, "go")])[1];
    assert.deepEqual(reply.changes, [[["deck"], [], 0, 1], [["players", 1, "n"], 1]]);
});

test("what JSON lacks is written as something it has", () => {
    const state = stateOf(`() => ({
        map: new Map([["a", 1], [2, new Set(["b", "a"])]]), pairs: new Map([[{ n: 1 }, 2]]),
        set: new Set([10, 9, "x", { n: 2 }, { n: 1 }]), card: new (class { name = "Elf"; tap() {} })(),
        big: [5n, 2n ** 70n], odd: [NaN, -Infinity, undefined, () => 1, Symbol("Hearts")], bytes: Buffer.of(1, 2),
        texts: ["\\ud800", "😀", "\\\\ud800", "a\\0"], date: new Date(0), own: { toJSON: () => "AS" },
    })`);
    assert.deepEqual(state, {
        map: { a: 1, 2: ["a", "b"] },
        pairs: [[{ n: 1 }, 2]],
        set: [9, 10, "x", { n: 1 }, { n: 2 }],
        card: { name: "Elf" },
        big: [5, "1180591620717411303424"],
        odd: ["NaN", "-Infinity", null, null, "Hearts"],
        bytes: [1, 2],
        texts: ["\\ud800", "😀", "\\ud800", "a\\u0000"],
        date: "1970-01-01T00:00:00.000Z",
        own: "AS",
    });
});

test("a back reference is the path of its object, which stays in its list", () => {
    const state = stateOf(`() => {
        const [game, gold] = [{}, { name: "Gold" }];
        const players = [0, 1].map(() => ({ game, hand: [gold, gold] }));
        players.forEach((player, index) => (player.rival = players[1 - index]));
        players[1].hand.push({ name: "Elf", owner: players[1] });
        return Object.assign(game, { current: players[1], order: [players[1]], players });
    }`);
    const gold = { name: "Gold" };
    assert.deepEqual(state, {
        current: "p2",
        order: [{ game: "state", hand: "p2.hand", rival: "p1" }],
        players: [
            { game: "state", hand: [gold, gold], rival: "p2" },
            { game: "state", hand: [gold, gold, { name: "Elf", owner: "p2" }], rival: "p1" },
        ],
    });
});

test("objects that all refer to each other are written once each", () => {
    const state = stateOf(`() => {
        const cards = Array.from({ length: 30 }, (_, id) => ({ id }));
        cards.forEach((card) => (card.others = [...cards]));
        return { cards };
    }`);
    assert.deepEqual(state.cards[3].others[7], { id: 7, others: "cards.8.others" });
});

test("a request and a reply may be larger than a pipe", () => {
    const text = "é".repeat(200000);
    const program = `process.stdin; ${showing("() => ({ text: '' })", "(game, text) => (game.text = text)")}`;
    assert.equal(talk(program, [deal(), move(1, text), move(1, "go")])[1].state.text, text);
});
