import { Refusal, serve } from "../../../adapters/js/misdeal.mjs";
import { apply, cards, create, moves, toMove } from "./market.mjs";

serve({
    name: "market",
    seats: 4,
    cards: Object.keys(cards),
    create,
    toMove,
    moves,
    apply(game, move) {
        const why = apply(game, move);
        if (why !== undefined) throw new Refusal(why);
    },
});
