// Each seat in turn takes a coin from the bag, or peeks at the next. It knows the optional requests,
// and has records, flags and paths that appear late. FAULT and HELLO are as in eights.mjs.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const fault = process.env.FAULT ?? "";
const metals = ["Gold", "Silver", "Copper", "Tin", "Lead", "Zinc", "Iron", "Brass"];
let game;

function deal(seed, options) {
  if (fault === "small-seeds" && Number(seed) === 2 ** 64) return "the seed is too large";
  if (!["4", "8", undefined].includes(options.coins)) return "there are 4 or 8 coins";
  const first = fault === "one-deal" ? 0 : Number(BigInt(seed) % 8n);
  const bag = [...metals.slice(first), ...metals.slice(0, first)].slice(0, Number(options.coins ?? 8));
  const players = [0, 1].map(() => ({ purse: [], peeked: false }));
  game = { bag: bag.map((name) => ({ name, worth: name.length })), players, turn: 0 };
  if (fault === "log") game.log = [];
}

const mover = () => (game.bag.length > 0 ? (game.turn % 2) + 1 : null);
const worth = (player) => player.purse.reduce((sum, coin) => sum + coin.worth, 0);

function legalMoves() {
  if (mover() === null) return [];
  return game.players[mover() - 1].peeked ? [`take ${game.bag.at(-1).name}`] : ["take", "peek"];
}

function apply(seat, move) {
  if (fault === "after-end" && mover() === null) return;
  if (fault === "nonsense" && move.startsWith("xyzzy")) throw new TypeError("no such verb");
  if (seat !== mover()) return "it is not your turn";
  if (!legalMoves().includes(move)) return `the moves are ${legalMoves().join(", ")}`;
  const player = game.players[seat - 1];
  player.peeked = move === "peek";
  if (player.peeked) {
    player.seen = game.bag.at(-1).name;
  } else {
    if (fault === "throw" && game.turn === 3) throw new Error(`cannot lift ${game.bag.at(-1).name}`);
    player.purse.push(game.bag.pop());
    game.turn++;
  }
  if (fault === "chatter") console.error(`the bag holds ${game.bag.map((coin) => coin.name)}`);
  if (fault === "print" && game.turn === 3) console.log("a coin drops");
  if (game.turn === 5) game.bonus = { round: true, metal: "Platinum", rate: 0.5 };
  game.log?.push(move);
}

function position() {
  const scores = game.players.map(worth);
  const winners = [1, 2].filter((seat) => mover() === null && scores[seat - 1] === Math.max(...scores));
  const prompt = mover() === null ? "" : `Choose: ${legalMoves().join(" or ")}`;
  return { state: game, to_move: mover(), moves: legalMoves(), scores, winners, prompt };
}

function view(seat) {
  const shown = fault === "view" ? game : JSON.parse(JSON.stringify(game));
  shown.bag = shown.bag.map(() => ({ name: "Coin", worth: 0 }));
  shown.players[2 - seat] = { peeked: shown.players[2 - seat].peeked, purse: [] };
  return { state: shown };
}

function answer({ op, seed, options, seat, move, moves, state, ...rest }) {
  if (op === "hello") {
    if (process.env.STARTS) appendFileSync(process.env.STARTS, `${process.pid}\n`);
    const requests = ["apply_all", "set", "view"];
    const hidden = { secret: ["bag"], private: ["pN.purse", "pN.seen"] };
    const declared = { options: { coins: { help: "4 or 8", values: ["4", "8"] } }, piles: ["bag"] };
    return { protocol: 1, name: "coins", seats: 2, requests, ...hidden, ...declared, ...JSON.parse(process.env.HELLO ?? "{}") };
  }
  if (fault === "strict" && Object.keys(rest).length > 0) throw new Error("unknown key");
  if (op === "view") return view(seat);
  if (op === "set") game = fault === "set" ? { ...state, turn: 0 } : state;
  let refused = op === "new" ? deal(seed, options) : undefined;
  if (refused !== undefined) return { refused };
  const made = op === "apply" ? [[seat, move]] : (moves ?? []).slice(0, fault === "batch" ? 3 : Infinity);
  for (const next of made) refused ??= apply(...next);
  return { refused, ...position() };
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error), stack: error.stack }));
  }
}
