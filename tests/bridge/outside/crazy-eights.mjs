// The Crazy Eights that comes with board-game-engine from npm, which makes boardgame.io games of rules
// in JSON. It has no `ai.enumerate`, and its G is a graph of objects in which one that recurs is a reference.
import { serveBoardgame } from "../../../adapters/js/misdeal-boardgame.mjs";
import { gameFactory } from "board-game-engine";
import { readFileSync } from "node:fs";

const rules = new URL("../../../node_modules/board-game-engine/examples/eights.json", import.meta.url);
const SUITS = ["clubs", "hearts", "spades", "diamonds"];

/** Returns a function that finds a pile or a score by its name and player. */
function finder(G) {
    const objects = new Map();
    const collect = (part) => part instanceof Object && objects.set(part._instanceReferenceId, part) && Object.values(part).forEach(collect);
    const resolve = (part) => objects.get(part._instanceReference ?? NaN) ?? part;
    const entityOf = (part) => ({ ...resolve(part), rule: resolve(resolve(part).rule), state: resolve(resolve(part).state) });
    collect(G);
    const entities = Object.values(G.bank.tracker).map(entityOf);
    return (name, player) => {
        const found = entities.find(({ rule }) => rule.name === name && rule.player === player);
        return { ...found, entities: found.entities?.map(entityOf) };
    };
}

const faceOf = (card) => ({ ...card.rule, ...card.state }); // an eight's named suit is in its state
const namesIn = (pile) => pile.entities.map(faceOf).map(({ value, suit }) => (value ? `${value}-${suit}` : "?"));

function state({ G, ctx }) {
    const find = finder(G);
    const playerOf = (id) => ({ hand: namesIn(find("hand", id)), score: find("score", id).state.value ?? 0 });
    const players = [...ctx.playOrder].sort().map(playerOf);
    return { stock: namesIn(find("stock")), discard: namesIn(find("discard")), players, phase: ctx.phase };
}

function moves(G, ctx, id) {
    const action = (move, values) => ({ move, args: [{ arguments: values }] });
    if (ctx.activePlayers?.[id] === "nameSuit") {
        return SUITS.map((value) => action("nameSuit", { state: { property: "suit", value } }));
    }
    const find = finder(G);
    const top = faceOf(find("discard").entities[0]);
    const fits = ({ value, suit }) => value === 8 || value === top.value || suit === top.suit;
    const plays = find("hand", id).entities.filter((card) => fits(faceOf(card)));
    const draws = find("stock").entities.length > 0 ? [action("takeCard", { source: find("stock").entityId })] : [];
    return [...plays.map((card) => action("playCard", { entity: card.entityId })), ...draws];
}

serveBoardgame(gameFactory(JSON.parse(readFileSync(rules)), "crazy-eights"), {
    players: [2, 3],
    moves,
    state,
    secret: ["stock"],
    private: ["pN.hand"],
});
