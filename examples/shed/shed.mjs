// A shedding game that stands for your own engine in docs/your-engine.md. It has a bug to find.
const RANKS = ["Two", "Three", "Four", "Five", "Six"];
const SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"];

export class IllegalMove extends Error {}

export class Shed {
    constructor() {
        const cards = RANKS.flatMap((rank) => SUITS.map((suit) => `${rank} of ${suit}`));
        this.stock = [];
        while (cards.length > 0) this.stock.push(...cards.splice(Math.floor(Math.random() * cards.length), 1));
        this.players = [0, 1].map(() => ({ hand: this.stock.splice(-6) }));
        this.pile = [this.stock.pop()];
        this.turn = 0;
    }

    isOver() {
        return this.stock.length === 0 || this.players.some((player) => player.hand.length === 0);
    }

    /** A card may be played on one of its rank or suit. */
    legalMoves() {
        const [rank, suit] = this.pile.at(-1).split(" of ");
        const cards = this.players[this.turn].hand.filter((card) => card.startsWith(rank) || card.endsWith(suit));
        return [...cards.map((card) => `play ${card}`), "draw"];
    }

    draw(player) {
        if (this.stock.length === 0) throw new RangeError("the stock is empty");
        player.hand.push(this.stock.pop());
    }

    /** A Two makes the other player draw two cards. */
    play(move) {
        if (!this.legalMoves().includes(move)) throw new IllegalMove(`cannot ${move}`);
        const [player, rival] = [this.players[this.turn], this.players[1 - this.turn]];
        if (move === "draw") this.draw(player);
        else this.pile.push(...player.hand.splice(player.hand.indexOf(move.slice("play ".length)), 1));
        if (move.startsWith("play Two")) [1, 2].forEach(() => this.draw(rival));
        this.turn = 1 - this.turn;
    }
}
