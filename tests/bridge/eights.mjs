// A shedding game that speaks the protocol by itself, and knows only `hello`, `new` and `apply`.
// FAULT lists mistakes for it to make, and HELLO holds JSON to add to its greeting.
import { appendFileSync, readSync, writeSync } from "node:fs";

const faults = (process.env.FAULT ?? "").split(",");
const makes = (fault) => faults.includes(fault);
const ranks = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Ace"];
const suits = ["Clubs", "Hearts", "Spades"];
const rankOf = (card) => card.split(" ")[0];
const suitOf = (card) => card.split(" ")[2];
const hello = JSON.parse(process.env.HELLO ?? "{}");
let game;
let gamesPlayed = 0;

function generator(seed) {
  let state = Number(BigInt(seed) % 2147483646n) + 1;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

function deal(seed, options) {
  const below = makes("unseeded") ? (bound) => Math.floor(Math.random() * bound) : generator(seed);
  const stock = suits.flatMap((suit) => ranks.map((rank) => `${rank} of ${suit}`));
  for (let count = stock.length; count > 1; count--) {
    const other = below(count);
    [stock[count - 1], stock[other]] = [stock[other], stock[count - 1]];
  }
  const size = Number(options.hand ?? 5);
  const players = [0, 1].map(() => ({ hand: stock.splice(-size), draws: 0 }));
  game = { stock, pile: [stock.pop()], players, turn: 1, passes: 0 };
  if (makes("carry")) game.turn += gamesPlayed > 0 ? 2 : 0;
  if (makes("process")) game.table = process.pid;
}

const mover = () => ((game.turn - 1) % 2) + 1;
const isOver = () => game.passes === 2 || game.players.some((player) => player.hand.length === 0);

function fits(card) {
  const top = game.pile.at(-1);
  return rankOf(card) === "Eight" || rankOf(card) === rankOf(top) || suitOf(card) === suitOf(top);
}

function legalMoves() {
  if (isOver() && !makes("after-end")) return [];
  const plays = game.players[mover() - 1].hand.filter(fits).map((card) => `play ${card}`);
  if (makes("twice") && plays.length > 2) plays.push(plays[0]);
  if (makes("pairs")) plays.push("swap 1 2", "swap 1 3", "swap 2 3");
  if (makes("deadlock") && game.stock.length === 12) return [];
  return [...plays, game.stock.length > 0 ? "draw" : "pass"];
}

function refusal(seat, move) {
  if (isOver()) return "the game is over";
  if (seat !== mover() && !(makes("any-seat") && game.turn > 6)) return "it is not your turn";
  const held = game.players[mover() - 1].hand.includes(move.slice("play ".length));
  if (makes("lenient") && move.startsWith("draw") && game.stock.length > 0) return undefined;
  if (makes("pairs") && /^swap ([1-3]) (?!\1)[1-3]$/.test(move)) return undefined;
  if (makes("unlisted") && held && move.startsWith("play Ace")) return undefined;
  if (makes("refused") && move.startsWith("play Eight") && game.turn > 8) return "no eights now";
  if (makes("impure") && held && !legalMoves().includes(move)) game.players[mover() - 1].draws++;
  if (makes("garbage") && move === "play") throw new RangeError("no card is named");
  return legalMoves().includes(move) ? undefined : "that is not a legal move";
}

function playAce(player) {
  if (player.draws < 2) return;
  if (makes("throw")) player.bonus.count++;
  if (makes("exit")) process.exit(3);
  if (makes("signal")) process.kill(process.pid, "SIGSEGV");
  if (makes("random")) game.luck = Math.random();
  if (makes("sleep")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  while (makes("hang")) player.draws = Math.max(player.draws, 2);
  while (makes("flood")) write("x".repeat(1 << 16));
  if (makes("deep")) game.nest = Array.from({ length: 70 }).reduce((inner) => [inner], 1);
  if (makes("print")) write("an ace is played\n");
  if (makes("lose")) game.pile.shift();
}

function apply(move) {
  const player = game.players[mover() - 1];
  game.passes = move === "pass" && !makes("endless") ? game.passes + 1 : 0;
  if (move.startsWith("draw")) {
    player.hand.push(...game.stock.splice(makes("draw-two") && game.turn > 4 ? -2 : -1).reverse());
    player.draws += makes("count") && game.turn > 4 ? 3 : 1;
  } else if (move.startsWith("swap")) {
    game.swapped = move.split(" ").slice(1).sort();
  } else if (move !== "pass") {
    const card = move.slice("play ".length);
    game.pile.push(...player.hand.splice(player.hand.indexOf(card), 1));
    if (makes(`${rankOf(card)}-lost`) || makes("all-lost")) game.pile.shift();
    if (rankOf(card) === "Ace") playAce(player);
    if (rankOf(card) === "Eight") game.lastEight = makes("late") ? "Ace of Clubs" : card;
  }
  if (makes("coin")) game.tosses = [...(game.tosses ?? []), Math.random() < 0.5];
  game.turn++;
  gamesPlayed++;
}

function position() {
  const cards = [game.stock, game.pile, ...game.players.map((player) => player.hand)].flat().length;
  const winners = [1, 2].filter((seat) => game.players[seat - 1].hand.length === 0);
  const state = makes("reversed") ? Object.fromEntries(Object.entries(game).reverse()) : game;
  const broken = cards === 30 ? undefined : { cards: `there are ${cards} cards` };
  const candidates = [...game.players[mover() - 1].hand.map((card) => `play ${card}`), "draw", "pass"];
  return { state, to_move: isOver() ? null : mover(), moves: hello.candidates ? candidates : legalMoves(), winners, broken };
}

function answer(request) {
  if (request.op === "hello") {
    if (process.env.STARTS) appendFileSync(process.env.STARTS, `${process.pid}\n`);
    return { protocol: 1, name: "eights", seats: 2, ...hello };
  }
  if (request.op === "new") {
    if (!(Number(request.options.hand ?? 5) < 14)) return { refused: "hand must be below 14" };
    deal(request.seed, request.options);
    return position();
  }
  const refused = refusal(request.seat, request.move);
  if (refused !== undefined) return process.env.BARE_REFUSALS ? { refused } : { refused, ...position() };
  apply(request.move);
  return position();
}

function write(text) {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += writeSync(1, bytes, done);
}

const chunk = Buffer.alloc(1 << 16);
for (let length; (length = readSync(0, chunk)) > 0; ) {
  let reply;
  try {
    reply = answer(JSON.parse(chunk.toString("utf8", 0, length)));
  } catch (error) {
    reply = { error: String(error), stack: error.stack };
  }
  write(`${JSON.stringify(reply)}\n`);
}
