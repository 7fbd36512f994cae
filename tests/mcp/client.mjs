// The official MCP client, connected to the program in the build tree that MISDEAL_BUILD names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const program = resolve(process.env.MISDEAL_BUILD ?? "build", "bin/misdeal");

/** The client's settings for each way to open a connection, and the revision that results. */
export const eras = {
    handshake: { settings: {}, version: "2025-11-25" },
    stateless: {
        settings: { versionNegotiation: { mode: { pin: "2026-07-28" } } },
        version: "2026-07-28",
    },
    probing: { settings: { versionNegotiation: { mode: "auto" } }, version: "2026-07-28" },
};

export async function connect(era) {
    const client = new Client({ name: "misdeal-tests", version: "1" }, era.settings);
    await client.connect(new StdioClientTransport({ command: program, args: ["mcp"] }));
    return client;
}

/** Returns a tool's answer, whose two forms must agree, as must its two signs of failure. */
export async function call(client, name, given) {
    const result = await client.callTool({ name, arguments: given });
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    assert.equal(result.isError, !result.structuredContent.success);
    return result.structuredContent;
}

/** One open game. `answer` is the last that succeeded. */
export class Game {
    static async open(client, given) {
        const game = new Game();
        game.client = client;
        game.answer = await call(client, "game_session", { command: "new", ...given });
        assert.ok(game.answer.success, game.answer.error);
        game.id = game.answer.gameId;
        return game;
    }

    /** Opens the position that these lines of a trace give. */
    static set(client, name, lines) {
        return Game.open(client, { trace: ["misdeal 1", `game ${name}`, ...lines].join("\n") });
    }

    call(name, given = {}) {
        return call(this.client, name, { gameId: this.id, ...given });
    }

    async play(move) {
        const answer = await this.call("game_execute", { move });
        assert.ok(answer.success, `${move}: ${answer.error?.message}`);
        this.answer = answer;
        return answer;
    }

    /** Plays, by its number, the option that has this command. */
    pick(command) {
        const { options } = this.answer.pendingEffect ?? this.answer;
        const option = options.find((offered) => offered.command === command);
        assert.ok(option, `${command} is not among ${this.answer.validMoves.join("; ")}`);
        return this.play(String(option.index));
    }

    /** Ends the game, whose trace must replay with this many moves, here and by command. */
    async finish(moves) {
        const { trace } = await this.call("game_trace");
        assert.equal(trace.match(/^p\d .* @[0-9a-f]{16}$/gm).length, moves);
        const verdict = await call(this.client, "game_replay", { trace });
        assert.deepEqual([verdict.status, verdict.moves], ["ok", moves], verdict.message);
        execFileSync(program, ["replay", "-"], { input: trace });
        const ending = await this.call("game_session", { command: "end" });
        assert.ok(ending.success);
        return ending;
    }
}
