// Times the whole MCP response to playing a Cellar: from writing the request to the server until
// the last byte of the reply is read. It prints the medians of each case as JSON. On a busy
// machine, go by the CPU time, which is that of the server and the game's process together.
//
//     node tests/bench/mcp.mjs [BUILD_FOLDER]
import { spawn } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

const rounds = 200;
const kingdom =
    "Bureaucrat, Cellar, Chapel, Council Room, Laboratory, Market, Moneylender, Throne Room, " +
    "Village, Woodcutter";
const basics = "4 Copper, 3 Silver, 3 Gold, 3 Estate, 3 Duchy, 2 Province, 2 Curse";
const cases = [
    { cards: 5, hand: "Copper, Silver, Gold, Estate, Duchy", targetMilliseconds: 1 },
    { cards: 40, hand: `${kingdom}, ${kingdom}, ${basics}`, targetMilliseconds: 5 },
];

const server = spawn(resolve(process.argv[2] ?? "build", "bin/misdeal"), ["mcp"], {
    stdio: ["pipe", "pipe", "inherit"],
});

/** Returns the result of a request, its size, and how long it took. */
async function request(method, params) {
    const line = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`;
    const chunks = [];
    const start = process.hrtime.bigint();
    const end = await new Promise((finish) => {
        server.stdout.on("data", (chunk) => {
            chunks.push(chunk);
            if (chunk.at(-1) === "\n".charCodeAt(0)) {
                finish(process.hrtime.bigint());
            }
        });
        server.stdin.write(line);
    });
    server.stdout.removeAllListeners("data");
    const reply = chunks.join("");
    return {
        answer: JSON.parse(reply).result.structuredContent,
        bytes: reply.length,
        milliseconds: Number(end - start) / 1e6,
    };
}

async function call(name, given) {
    const response = await request("tools/call", { name, arguments: given });
    if (!response.answer.success) {
        throw new Error(JSON.stringify(response.answer.error));
    }
    return response;
}

function readProcess(id, file) {
    try {
        return readFileSync(`/proc/${id}/${file}`, "utf8");
    } catch {
        return ""; // It has ended, or is no process.
    }
}

/** Returns the response to a move, with the CPU time that it took. */
async function measure(move) {
    const isGame = (id) => readProcess(id, "status").includes(`\nPPid:\t${server.pid}\n`);
    const processes = [server.pid, ...readdirSync("/proc").filter(isGame)];
    const used = () =>
        processes.reduce((sum, id) => sum + parseInt(readProcess(id, "schedstat")), 0);
    const before = used();
    const response = await call("game_execute", { move });
    // The kernel brings the figure up to date when a process goes to sleep.
    await setTimeout(2);
    return { ...response, cpuMilliseconds: (used() - before) / 1e6 };
}

/** Returns the responses of `play` to a Cellar, each in a new game. */
async function inNewGames(trace, play) {
    const responses = [];
    for (let round = 0; round < rounds; round++) {
        await call("game_session", { command: "new", trace });
        responses.push(await play("play_action Cellar"));
        await call("game_session", { command: "end" });
    }
    return responses;
}

function median(responses, key) {
    return responses.map((each) => each[key]).sort((a, b) => a - b)[rounds / 2];
}

await request("initialize", { protocolVersion: "2025-11-25", capabilities: {} });
for (const { cards, hand, targetMilliseconds } of cases) {
    const trace = `misdeal 1
        game dominion
        option kingdom = ${kingdom}
        set p1.hand = Cellar, ${hand}`;
    // Reading the CPU times leaves the server idle for some milliseconds, and its caches cold.
    const responses = await inNewGames(trace, measure);
    const prompt = await inNewGames(trace, (move) => call("game_execute", { move }));
    const { answer, bytes } = responses[0];
    if (answer.view["p1.hand"].length !== cards) {
        throw new Error(`the hand should have ${cards} cards`);
    }
    console.log(
        JSON.stringify({
            cards,
            options: answer.optionCount,
            bytes,
            milliseconds: median(responses, "milliseconds"),
            promptMilliseconds: median(prompt, "milliseconds"),
            cpuMilliseconds: median(responses, "cpuMilliseconds"),
            targetMilliseconds,
        }),
    );
}
server.stdin.end();
