// Plays random games of market.mjs in this process, and writes each state as JSON. Prints the moves
// in a CPU second, and the mean bytes of a state.
import { apply, create, moves, toMove } from "./market.mjs";

let count = 0;
let bytes = 0;
for (let seed = 1; count < 300000; seed++) {
    for (const game = create(seed); toMove(game) !== null; count++) {
        const legal = moves(game);
        apply(game, legal[Math.floor(Math.random() * legal.length)]);
        bytes += JSON.stringify(game).length;
    }
}
const { user, system } = process.cpuUsage();
console.log(JSON.stringify({ rate: (count * 1e6) / (user + system), bytes: bytes / count }));
