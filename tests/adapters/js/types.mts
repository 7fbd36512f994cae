// Uses the adapter's types as a TypeScript project would. It is only compiled.
import { Refusal, serve } from "misdeal";
import { serveBoardgame } from "misdeal/boardgame.io";

class Pile {
    cards = ["Ace", "King"];
    turn = 0;
}

const stepped = { name: "pile", seats: 2, create: () => new Pile() };

serve({
    name: "pile",
    seats: 2,
    create: async (seed, options) => (options.size === seed.toFixed() ? new Pile() : new Pile()),
    toMove: (game) => (game.cards.length === 0 ? null : game.turn + 1),
    moves: (game) => game.cards.map((card) => `take ${card}`),
    apply(game, move, seat) {
        if (seat !== game.turn + 1) throw new Refusal(`not now: ${move.trim()}`);
    },
    refusals: [RangeError],
    invariants: { few: (game) => game.cards.length > 2 && "too many" },
    options: { size: [1, 2] },
});

serve({ ...stepped, toMove: () => 1, moves: (game) => ({ take: () => game.cards.pop() }) });

serve<Pile>({
    name: "pile",
    seats: 2,
    async play(_seed, _options, ask) {
        const game = ask.watch(new Pile());
        const verb: "take" | "pass" = await ask(1, ["take", "pass"]);
        game.turn = ask.sync(2, { [verb]: 1, stay: 0 });
        game.cards = await ask.some(1, game.cards, { most: 2, name: (card) => card.toLowerCase() });
    },
    winners: (game) => [game.turn + 1],
});

serveBoardgame(
    { setup: () => ({ deck: [1, 2] }) },
    { moves: (G) => G.deck.map((card) => ({ move: "take", args: [card] })), scores: ({ G }) => G.deck },
);

// @ts-expect-error a move is a text
serve({ ...stepped, toMove: () => 1, moves: () => [1] });
// @ts-expect-error `toMove` is needed
serve({ ...stepped, moves: () => ["take"] });
// @ts-expect-error the game has no such field
serve({ ...stepped, toMove: (game) => game.seat, moves: () => ["take"] });
