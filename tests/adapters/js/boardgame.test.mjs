// The binding to boardgame.io, on a game with phases, stages, events and secrets.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deal, hello, move, talk } from "./talk.mjs";

/** Runs in the engine. Everyone bids at once; then cards are played, and a 1 makes the others discard. */
function auction({ INVALID_MOVE, PlayerView }) {
    const give = ({ G, playerID }, card) => {
        const { hand } = G.players[playerID];
        if (!hand.includes(card)) return INVALID_MOVE;
        hand.splice(hand.indexOf(card), 1);
    };
    return {
        name: "Auction",
        minPlayers: 2,
        maxPlayers: 3,
        seed: "fixed",
        setup: ({ ctx, random }) => ({
            secret: random.Shuffle([4, 5, 6, 7, 8, 9]),
            players: Object.fromEntries(ctx.playOrder.map((id) => [id, { hand: [1, 2] }])),
            bids: Object.fromEntries(ctx.playOrder.map((id) => [id, null])),
        }),
        playerView: PlayerView.STRIP_SECRETS,
        events: { endGame: false },
        phases: {
            bidding: {
                start: true,
                next: "playing",
                turn: { activePlayers: { all: "bid" } },
                moves: { bid: ({ G, playerID }, ...bid) => void (G.bids[playerID] = bid) },
                endIf: ({ G }) => Object.values(G.bids).every(Boolean),
            },
            playing: {
                turn: { order: { first: () => 0, next: ({ ctx }) => 1 - ctx.playOrderPos }, stages: { discard: { moves: { discard: give } } } },
                moves: {
                    play(context, card) {
                        if (card === 1) context.events.setActivePlayers({ others: "discard", maxMoves: 1 });
                        return give(context, card);
                    },
                },
            },
        },
        endIf: ({ G }) => (G.players[1].hand.length === 0 ? { winner: "1" } : undefined),
        ai: {
            enumerate(G, ctx, id) {
                if (ctx.phase === "bidding") return [{ move: "bid", args: ["low", "7", "no trumps", { by: 2 }] }];
                const cards = G.players[id].hand.map((card) => ({ move: ctx.activePlayers ? "discard" : "play", args: [card] }));
                return ctx.activePlayers ? cards : [...cards, { event: "endTurn" }];
            },
        },
    };
}

const serving = (settings = "{}", change = "{}") => `import { createRequire } from "node:module";
    const core = createRequire(process.cwd() + "/")("boardgame.io/core");
    serveBoardgame({ ...(${auction})(core), ...${change} }, ${settings});`;
const bid = 'bid low "7" "no trumps" {"by":2}';
const opening = [deal(), move(1, bid), move(2, bid)];

test("a game needs only its Game object", () => {
    const moves = [move(1, "play 1"), move(2, "discard 2"), move(1, "endTurn"), move(2, "play 1")];
    const [greeting, ...replies] = talk(serving(), [hello, ...opening, ...moves]);
    assert.deepEqual([greeting.name, greeting.seats, greeting.options.players.values], ["auction", 3, ["2", "3"]]);
    assert.deepEqual(replies.map((reply) => reply.to_move), [1, 2, 1, 2, 1, 2, null]);
    assert.deepEqual(replies[2].moves, ["play 1", "play 2", "endTurn"]);
    assert.deepEqual(Object.keys(replies[3].state), ["secret", "players", "ctx"]);
    assert.deepEqual(replies[3].state.players[0], { hand: [2], bids: ["low", "7", "no trumps", { by: 2 }] });
    assert.deepEqual(replies[3].state.ctx, { turn: 2, phase: "playing", currentPlayer: "p1", activePlayers: { p2: "discard" }, gameover: null });
    assert.deepEqual(replies[6].winners, [2]);
});

test("the deal comes from misdeal's seed, and the number of players from an option", () => {
    const replies = talk(serving(), [deal(1), deal(2, { players: "3" }), deal(1), deal(1, { players: "4" })]);
    assert.deepEqual(replies[2].state, replies[0].state);
    assert.notDeepEqual(replies[1].state.secret, replies[0].state.secret);
    assert.deepEqual([replies[1].seats, replies[3].refused], [3, "players must be one of 2, 3"]);
});

test("the game judges a move that is not listed", () => {
    const tries = [move(1, "play 3"), move(2, "play 1"), move(1, "discard 1"), move(1, "endGame")];
    const replies = talk(serving(), [deal(), move(2, bid), move(1, 'bid "a b" [1,"c d"] x'), move(2, bid), ...tries]);
    assert.equal(replies[1].refused, "active players take turns, and p1 is first");
    assert.deepEqual(replies[2].state.players[0].bids, ["a b", [1, "c d"], "x"]);
    assert.deepEqual(replies.slice(4).map((reply) => reply.refused), [
        "action/invalid_move",
        "action/inactive_player",
        "action/unavailable_move",
        "the game has no move or event 'endGame'",
    ]);
});

test("a view is the game's playerView", () => {
    const { state } = talk(serving(), [deal(), { op: "view", seat: 2 }])[1];
    assert.deepEqual([state.secret, state.players.map((player) => player.hand)], [undefined, [undefined, [1, 2]]]);
});

test("of candidates, those that the game accepts are listed", () => {
    const settings = `{ candidates: () => ["bid", ...[0, 1, 2, 3].map((card) => ({ move: "play", args: [card] }))] }`;
    const replies = talk(serving(settings, "{ ai: undefined }"), [hello, deal(), move(1, "bid"), move(2, "bid")]);
    assert.deepEqual([replies[0].waived_laws, replies[1].moves, replies[3].moves], [["listed-is-valid"], ["bid"], ["play 1", "play 2"]]);
});

test("a game that cannot list its moves is told what to give", () => {
    assert.match(talk(serving("{}", "{ ai: undefined }"), [hello])[0].adapter_error, /give `moves` or `candidates`/);
});
