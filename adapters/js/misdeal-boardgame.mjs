// Connects a boardgame.io game to misdeal, through the reducer that the library's server uses.
import { Refusal, UsageError, serve } from "./misdeal.mjs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

/**
 * @typedef {import("./misdeal-boardgame.d.mts").Action} Action
 * @typedef {object} Match a position, which is never changed
 * @property {any} G
 * @property {any} ctx
 * @property {any} state the library's
 * @property {string[]} byPlayer the keys of G that have an entry for each player
 * @property {string | null} mover
 * @property {Map<string, Action>} actions the mover's legal ones, by their texts
 */

/** Loads the copy of the library that the user's project has. */
function loadLibrary() {
    for (const file of [resolve(process.argv[1] ?? "."), resolve("package.json")]) {
        try {
            return createRequire(file)("boardgame.io/internal");
        } catch (error) {
            if (/** @type {any} */ (error).code !== "MODULE_NOT_FOUND") throw error;
        }
    }
    throw new UsageError('boardgame.io is not installed here. Install it, or pass "boardgame.io/internal" as `library`');
}

// ---- Moves as text: a name, and then each argument as a word or as JSON ----

/** @param {string} word */
function parseArgument(word) {
    try {
        return JSON.parse(word);
    } catch {
        return word;
    }
}

/** @param {Action} action */
function spell({ move, event, args = [] }) {
    const words = (Array.isArray(args) ? args : [args]).map((value) =>
        typeof value === "string" && /^[\w-]+$/.test(value) && parseArgument(value) === value
            ? value
            : (JSON.stringify(value) ?? "null"),
    );
    return [move ?? event, ...words].join(" ");
}

/** @param {any} game @param {string} text @returns {Action} */
function parse(game, text) {
    const [name = "", ...words] = text.match(/(?:"(?:\\.|[^"\\])*"|\S)+/g) ?? [];
    const args = words.map(parseArgument);
    if (game.moveNames.includes(name)) return { move: name, args };
    if (game.flow.enabledEventNames.includes(name)) return { event: name, args };
    throw new Refusal(`the game has no move or event '${name}'`);
}

/** `ai.enumerate` may also give the reducer's own actions. @param {any} item @returns {Action} */
function actionOf(item) {
    if (typeof item === "string") return { move: item };
    if (typeof (item?.move ?? item?.event) === "string") return item;
    const { type, args } = item?.payload ?? {};
    if (type === undefined) throw new UsageError(`a move must be as in { move: "play", args: [3] }, not ${JSON.stringify(item)}`);
    return item.type === "GAME_EVENT" ? { event: type, args } : { move: type, args };
}

// ---- The state: G, with `players` as a list, and what matters of ctx ----

const seatOf = (/** @type {string | number} */ playerID) => Number(playerID) + 1;
const playerIDs = (/** @type {any} */ ctx) => Array.from({ length: ctx.numPlayers }, (_, index) => String(index));
const isRecord = (/** @type {unknown} */ value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} G @param {any} ctx */
function keysByPlayer(G, ctx) {
    const isByPlayer = (/** @type {string} */ key) =>
        key === "players"
            ? playerIDs(ctx).every((id) => isRecord(G[key]?.[id])) && Object.keys(G[key]).length === ctx.numPlayers
            : isRecord(G[key]) && isDeepStrictEqual(Object.keys(G[key]), playerIDs(ctx));
    return Object.keys(G ?? {}).filter(isByPlayer);
}

/** @param {any} state the library's @param {string[]} byPlayer */
function fieldsOf({ G, ctx, plugins }, byPlayer) {
    const fields = isRecord(G) ? { ...G } : { G };
    // The library's own plugins hold its log, its queue of events and its generator.
    const others = Object.entries(plugins).filter(([name]) => !["log", "events", "random"].includes(name));
    const { players: pluginPlayers, ...playerData } = plugins.player?.data ?? {};
    if (byPlayer.length > 0 || pluginPlayers !== undefined) {
        if ("players" in fields && !byPlayer.includes("players")) fields.G = { players: fields.players };
        byPlayer.forEach((key) => delete fields[key]);
        fields.players = playerIDs(ctx).map((id) => {
            const own = byPlayer.map((key) => (key === "players" ? G[key]?.[id] : { [key]: G[key]?.[id] }));
            return Object.assign({}, pluginPlayers?.[id], ...own);
        });
    }
    if (others.length > 0) {
        fields.plugins = Object.fromEntries(others.map(([name, { data }]) => [name, name === "player" ? playerData : data]));
    }
    const name = (/** @type {string} */ id) => `p${seatOf(id)}`;
    const stages = Object.entries(ctx.activePlayers ?? {}).map(([id, stage]) => [name(id), stage ?? "active"]);
    fields.ctx = {
        turn: ctx.turn,
        phase: ctx.phase,
        currentPlayer: name(ctx.currentPlayer),
        activePlayers: Object.fromEntries(stages),
        gameover: ctx.gameover,
    };
    return fields;
}

/** @param {Match} match */
function winnersOf({ ctx }) {
    const winners = [ctx.gameover?.winners ?? ctx.gameover?.winner ?? []].flat().map(String);
    return playerIDs(ctx).filter((id) => winners.includes(id)).map(seatOf);
}

// ---- The settings for `serve` ----

/** @param {any} given @param {import("./misdeal-boardgame.d.mts").BoardgameSettings<any>} settings */
function settingsOf(given, { library = loadLibrary(), moves, candidates, setupData, byPlayer = [], players, ...rest }) {
    if (!isRecord(given)) throw new UsageError("`serveBoardgame` takes the game's `Game` object first");
    const game = library.ProcessGameConfig({ ...given, disableUndo: true });
    const reducer = library.CreateGameReducer({ game });
    const enumerate = candidates ?? moves ?? game.ai?.enumerate;
    if (typeof enumerate !== "function") {
        throw new UsageError("the game has no `ai.enumerate`, so give `moves` or `candidates`: (G, ctx, playerID) => [{ move, args }]");
    }
    const least = game.minPlayers ?? Math.min(2, game.maxPlayers ?? 2);
    const most = Math.min(game.maxPlayers ?? least, 8);
    const counts = [players ?? Array.from({ length: most - least + 1 }, (_, index) => least + index)].flat();

    /** Returns the next state, or one with `transients.error`. @type {(state: any, id: string, action: Action) => any} */
    const reduce = (state, playerID, { move, event, args = [] }) =>
        reducer(state, {
            type: move === undefined ? "GAME_EVENT" : "MAKE_MOVE",
            payload: { type: move ?? event, args, playerID },
        });

    /** One that throws is listed, so that its crash is found. @type {(state: any, id: string, action: Action) => boolean} */
    const isAccepted = (state, playerID, action) => {
        const { error } = console;
        console.error = () => {}; // the library logs each refusal
        try {
            return reduce(state, playerID, action).transients?.error === undefined;
        } catch {
            return true;
        } finally {
            console.error = error;
        }
    };

    /**
     * misdeal has one seat to move. Where several are active, they take turns: it is the first after
     * `last` that has a move.
     * @type {(state: any, keys: string[], last: string | null) => Match}
     */
    const matchOf = (state, keys, last) => {
        const { G, ctx } = state;
        const match = { G, ctx, state, byPlayer: keys, mover: /** @type {string | null} */ (null), actions: new Map() };
        if (ctx.gameover !== undefined) return match;
        const ids = playerIDs(ctx);
        const first = last === null ? Number(ctx.currentPlayer) : seatOf(last);
        const active = [...ids.slice(first), ...ids.slice(0, first)].filter((id) => game.flow.isPlayerActive(G, ctx, id));
        for (const mover of active) {
            const listed = enumerate(G, ctx, mover);
            if (!Array.isArray(listed)) throw new UsageError(`the moves must be an array, not ${JSON.stringify(listed)}`);
            const actions = listed.map(actionOf).filter((action) => !candidates || isAccepted(state, mover, action));
            if (actions.length > 0) return { ...match, mover, actions: new Map(actions.map((action) => [spell(action), action])) };
        }
        return { ...match, mover: active[0] ?? ctx.currentPlayer };
    };

    /** @type {(match: Match) => object} */
    const stateOf = rest.state ?? ((match) => fieldsOf(match.state, match.byPlayer));

    /** @type {(match: Match, seat: number) => object} */
    const view = (match, seat) => {
        const { state } = match;
        const id = String(seat - 1);
        // Before the library exported its filter, `playerView` took three parameters.
        const seen = library.getFilterPlayerView
            ? library.getFilterPlayerView(game)(id, { type: "update", args: ["", state] }).args[1]
            : { ...state, G: game.playerView(state.G, state.ctx, id) };
        return stateOf({ ...match, G: seen.G, state: seen });
    };

    return /** @satisfies {import("./misdeal.d.mts").SteppedSettings<Match>} */ ({
        name: game.name.toLowerCase().replace(/[^a-z\d_-]/g, "-"),
        seats: Math.max(...counts),
        returnsGame: true,
        checksSeats: true,
        create(seed, options) {
            const numPlayers = Number(options.players ?? counts[0]);
            const data = setupData?.(options);
            const complaint = game.validateSetupData?.(data, numPlayers);
            if (complaint !== undefined) throw new Refusal(complaint);
            const state = library.InitializeGame({ game: { ...game, seed }, numPlayers, setupData: data });
            return matchOf(state, [...new Set([...keysByPlayer(state.G, state.ctx), ...byPlayer])], null);
        },
        toMove: (match) => (match.mover === null ? null : seatOf(match.mover)),
        moves: (match) => match.actions.keys(),
        apply(match, text, seat) {
            const id = String(seat - 1);
            if (match.mover !== null && id !== match.mover && game.flow.isPlayerActive(match.G, match.ctx, id)) {
                throw new Refusal(`active players take turns, and p${seatOf(match.mover)} is first`);
            }
            const state = reduce(match.state, id, match.actions.get(text) ?? parse(game, text));
            const error = state.transients?.error;
            if (error !== undefined) throw new Refusal([error.type, error.payload?.message ?? []].flat().join(": "));
            return matchOf(state, match.byPlayer, id);
        },
        state: stateOf,
        seatCount: (match) => match.ctx.numPlayers,
        winners: winnersOf,
        view,
        ...rest,
        options: { players: counts, ...rest.options },
        // Candidates are listed because the game accepts them, so that it does proves nothing.
        waivedLaws: [...(rest.waivedLaws ?? []), ...(candidates ? ["listed-is-valid"] : [])],
    });
}

/** @type {typeof import("./misdeal-boardgame.d.mts").serveBoardgame} */
export const serveBoardgame = (game, settings = {}) => serve(() => settingsOf(game, settings));
