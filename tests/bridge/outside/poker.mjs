// No-limit hold'em by poker-ts, as npm has it. It shuffles with `crypto`, which the adapter seeds.
import { Refusal, serve } from "../../../adapters/js/misdeal.mjs";
import { AssertionError } from "node:assert";
import poker from "poker-ts";

const STACKS = [12, 20, 30, 16];
const HANDS = 3;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const stacksOf = ({ table }) => table.seats().map((seat) => seat?.totalChips ?? 0);
const names = (cards) => cards?.map((card) => card.rank + card.suit[0]);

/** Does the dealer's work, until a player must act or the game is over. */
function advance(game) {
    const { table } = game;
    while (!table.isHandInProgress() || !table.isBettingRoundInProgress()) {
        if (table.isHandInProgress()) {
            if (table.areBettingRoundsCompleted()) table.showdown();
            else table.endBettingRound();
        } else if (game.hand === HANDS || table.seats().filter(Boolean).length < 2) break;
        else table.startHand(game.hand++ % table.numSeats());
        if (!table.isHandInProgress()) game.chips = sum(stacksOf(game)); // a hand's end, when no pot holds any
    }
    return game;
}

serve({
    name: "poker",
    seats: STACKS.length,
    options: { players: [2, 3, 4] },
    create(seed, { players = "3" }) {
        const table = new poker.Table({ smallBlind: 1, bigBlind: 2 }, Number(players));
        STACKS.slice(0, players).forEach((stack, seat) => table.sitDown(seat, stack));
        return advance({ table, hand: 0, bought: sum(stacksOf({ table })), chips: sum(stacksOf({ table })) });
    },
    toMove: ({ table }) => (table.isHandInProgress() ? table.playerToAct() + 1 : null),
    moves({ table }) {
        const { actions, chipRange: range } = table.legalActions();
        const sizes = Array.from({ length: range.max - range.min + 1 }, (_, index) => range.min + index);
        return actions.flatMap((action) => (/bet|raise/.test(action) ? sizes.map((size) => `${action} ${size}`) : action));
    },
    apply(game, move) {
        const [, action, size] = /^(fold$|check$|call$|bet |raise )([1-9]\d*)?$/.exec(move) ?? [];
        if (action === undefined) throw new Refusal("a move is fold, check, call, bet N or raise N");
        game.table.actionTaken(action.trim(), size && Number(size));
        advance(game);
    },
    refusals: AssertionError,
    state: ({ table, hand }) => ({
        hand,
        players: table.seats().map((seat, index) => ({ ...seat, cards: table.isHandInProgress() ? names(table.holeCards()[index]) : [] })),
        ...(table.isHandInProgress() && { round: table.roundOfBetting(), board: names(table.communityCards()), pots: table.pots() }),
    }),
    seatCount: ({ table }) => table.numSeats(),
    scores: stacksOf,
    private: ["pN.cards"],
    invariants: { chips: ({ chips, bought }) => chips !== bought && `a hand ended with ${chips} of ${bought} chips` },
});
