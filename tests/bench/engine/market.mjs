// A deck-building game for the benchmark. Its state is 1 to 2 KB as JSON, and it knows nothing of
// misdeal. With FAULT set, buying a Palace throws once a pile is empty.

export const cards = {
    Penny: { cost: 0, coins: 1 },
    Shilling: { cost: 3, coins: 2 },
    Sovereign: { cost: 6, coins: 3 },
    Cottage: { cost: 2, points: 1 },
    Manor: { cost: 5, points: 3 },
    Palace: { cost: 8, points: 6 },
    Courier: { cost: 4, draws: 3, actions: 0 },
    Hamlet: { cost: 3, draws: 1, actions: 2 },
    Scholar: { cost: 5, draws: 2, actions: 1 },
    Pedlar: { cost: 4, draws: 1, actions: 1, coins: 1 },
    Fair: { cost: 5, actions: 2, buys: 1, coins: 2 },
    Carter: { cost: 3, actions: 0, buys: 1, coins: 2 },
};
const hasFault = Boolean(process.env.FAULT);
const isAction = (card) => cards[card].actions !== undefined;
const emptyPiles = (game) => Object.values(game.supply).filter((count) => count === 0).length;

function shuffle(game, pile) {
    for (let count = pile.length; count > 1; count--) {
        game.random = (game.random * 48271) % 2147483647;
        const other = game.random % count;
        [pile[count - 1], pile[other]] = [pile[other], pile[count - 1]];
    }
    return pile;
}

function draw(game, player, count) {
    for (; count > 0 && player.deck.length + player.discard.length > 0; count--) {
        if (player.deck.length === 0) player.deck = shuffle(game, player.discard.splice(0));
        player.hand.push(player.deck.pop());
    }
}

export function create(seed) {
    const game = {
        random: Number(BigInt(seed) % 2147483646n) + 1,
        turn: 1,
        current: 0,
        phase: "action",
        actions: 1,
        buys: 1,
        coins: 0,
        supply: Object.fromEntries(Object.keys(cards).map((card) => [card, card === "Penny" ? 60 : 16])),
        players: ["North", "East", "South", "West"].map((name) => ({
            name,
            hand: [],
            deck: [],
            discard: [...Array(8).fill("Penny"), "Shilling", "Shilling", ...Array(4).fill("Cottage")],
            played: [],
            score: 4,
        })),
    };
    for (const player of game.players) draw(game, player, 5);
    return game;
}

export function toMove(game) {
    return game.supply.Palace === 0 || emptyPiles(game) >= 3 || game.turn > 200 ? null : game.current + 1;
}

export function moves(game) {
    if (toMove(game) === null) return [];
    if (game.phase === "action") {
        const playable = game.actions > 0 ? game.players[game.current].hand.filter(isAction) : [];
        return [...new Set(playable)].map((card) => `play ${card}`).concat("shop");
    }
    const affordable = (card) => game.buys > 0 && game.supply[card] > 0 && cards[card].cost <= game.coins;
    return Object.keys(cards).filter(affordable).map((card) => `buy ${card}`).concat("end");
}

function play(game, player, card) {
    const { draws = 0, actions = 1, buys = 0, coins = 0 } = cards[card];
    player.played.push(...player.hand.splice(player.hand.indexOf(card), 1));
    game.actions += actions - 1;
    game.buys += buys;
    game.coins += coins;
    draw(game, player, draws);
}

/** Makes a move, or returns why not. */
export function apply(game, move) {
    const player = game.players[game.current];
    const [verb, card, ...rest] = move.split(" ");
    const isCard = Object.hasOwn(cards, card) && rest.length === 0;
    if (verb === "play" && isCard && game.phase === "action") {
        if (!isAction(card) || game.actions < 1 || !player.hand.includes(card)) return "it cannot be played";
        play(game, player, card);
    } else if (verb === "buy" && isCard && game.phase === "buy") {
        if (game.buys < 1 || game.supply[card] < 1 || cards[card].cost > game.coins) return "it cannot be bought";
        if (hasFault && card === "Palace" && emptyPiles(game) > 0) throw new RangeError("no such pile");
        game.supply[card]--;
        game.buys--;
        game.coins -= cards[card].cost;
        player.discard.push(card);
        player.score += cards[card].points ?? 0;
    } else if (move === "shop" && game.phase === "action") {
        for (const money of player.hand.filter((held) => !isAction(held) && cards[held].coins)) {
            play(game, player, money);
        }
        game.phase = "buy";
    } else if (move === "end" && game.phase === "buy") {
        player.discard.push(...player.played.splice(0), ...player.hand.splice(0));
        draw(game, player, 5);
        Object.assign(game, { current: game.turn++ % 4, phase: "action", actions: 1, buys: 1, coins: 0 });
    } else {
        return "there is no such move now";
    }
    return undefined;
}
