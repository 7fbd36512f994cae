// A port of the toy plugin of tests/plugins, with the generator of docs/hash.md. It keeps its hands
// and lists its moves in another order. FAULT names a mistake for it to make.
import { createInterface } from "node:readline";

const fault = process.env.FAULT ?? "";
const cards = ["Acorn", "Bell", "Crown", "Dagger"];
const golden = 0x9e3779b97f4a7c15n;
const wrap = (number) => BigInt.asUintN(64, number);
let game, key, used;

function mix(bits) {
  bits = wrap((bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = wrap((bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

function below(bound) {
  const product = (mix(wrap(key + ++used * golden)) >> 32n) * BigInt(bound);
  return product % 2n ** 32n < 2n ** 32n % BigInt(bound) ? below(bound) : Number(product >> 32n);
}

function draw(player, count) {
  for (; count > 0; count--) {
    if (game.deck.length === 0) {
      const deck = (game.deck = game.discard.splice(0).sort());
      for (let size = deck.length; size > 1; size--) {
        const other = below(size);
        [deck[size - 1], deck[other]] = [deck[other], deck[size - 1]];
      }
    }
    player.hand.push(game.deck.pop());
  }
}

function deal(seed, { copies = "4", rounds = "12" }) {
  key = mix(wrap(BigInt(seed) + golden));
  for (const byte of Buffer.from("shuffles")) key = wrap((key ^ BigInt(byte)) * 0x100000001b3n);
  [key, used] = [mix(key), 0n];
  const discard = cards.flatMap((card) => Array(Number(copies)).fill(card));
  const players = [0, 1].map(() => ({ hand: [], score: 0 }));
  game = { deck: [], discard, players, turns_left: 2 * Number(rounds), language: "JavaScript" };
  for (const player of players) draw(player, 3);
}

const mover = () => (game.turns_left > 0 ? (game.turns_left % 2) + 1 : null);

function legalMoves() {
  if (mover() === null) return [];
  const hand = [...game.players[mover() - 1].hand].sort();
  const parts = hand.reduce((all, card) => [...all, ...all.map((part) => [...part, card])], [[]]);
  const swaps = parts.slice(1).map((part) => `swap ${part.join(", ")}`);
  const mayDraw = hand.length < (fault === "moves" ? 4 : 5) && game.deck.length + game.discard.length > 0;
  return [...new Set(["pass", ...(mayDraw ? ["draw"] : []), ...swaps, ...hand.map((card) => `play ${card}`)])];
}

function apply(move) {
  const player = game.players[mover() - 1];
  const [verb, ...named] = move.split(/,? /);
  for (const card of named) game.discard.push(...player.hand.splice(player.hand.indexOf(card), 1));
  if (verb === "play") player.score += cards.indexOf(named[0]) + (fault === "score" && named[0] === "Crown" ? 2 : 1);
  draw(player, verb === "swap" ? named.length : Number(verb === "draw" || move === "play Bell"));
  if (fault === "pile" && move === "play Dagger") game.deck.unshift(...game.deck.splice(-1));
  // In games that are longer than those of the default options, a field of the plugin's turns up.
  if (fault === "late" && game.turns_left > 26) game.shuffles_used = -1;
  game.turns_left--;
}

function answer({ op, seed, options, seat, move }) {
  if (op === "hello") return { protocol: 1, name: "toy", seats: 2 };
  let refused;
  if (op === "new") deal(seed, options);
  else if ((seat === mover() || fault === "any-seat") && legalMoves().includes(move)) apply(move);
  else refused = "that is not a legal move";
  const best = Math.max(...game.players.map((player) => player.score));
  const winners = [1, 2].filter((each) => mover() === null && game.players[each - 1].score === best);
  return { refused, state: game, to_move: mover(), moves: legalMoves(), winners };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line))));
}
