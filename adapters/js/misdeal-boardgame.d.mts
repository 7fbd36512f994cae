import type { CommonSettings, Options } from "./misdeal.mjs";

/** A move or an event, as `ai.enumerate` gives it. It is written as its name and then its arguments. */
export interface Action {
    move?: string;
    event?: string;
    args?: unknown[];
}

/** What `invariants`, `winners` and the other functions of the settings are given. */
export interface Position<State> {
    G: State;
    ctx: any;
}

/** Lists a player's moves. A text is the name of a move without arguments. */
export type Enumerate<State> = (G: State, ctx: any, playerID: string) => (Action | string)[];

export interface BoardgameSettings<State> extends Partial<CommonSettings<Position<State>>> {
    /** The legal moves. It is the game's `ai.enumerate` by default. */
    moves?: Enumerate<State>;
    /** In place of `moves`, all that might be legal. Each is tried, and listed if the game accepts it. */
    candidates?: Enumerate<State>;
    /** The numbers of players: from `minPlayers` to `maxPlayers` by default, or else 2. */
    players?: number | number[];
    /** Makes what `setup` is given. */
    setupData?(options: Options): unknown;
    /** Keys of `G` to show as `pN.KEY`, beside those that `setup` gives an entry for each player ID. */
    byPlayer?: string[];
    /** False if the game must be given only listed moves. The law `valid-is-listed` is then waived. */
    checksMoves?: boolean;
    /** The module `boardgame.io/internal`, where the project's own cannot be found. */
    library?: any;
}

/** Answers misdeal for a boardgame.io game, and ends the process when the input ends. */
export function serveBoardgame<State = any>(
    game: { setup?: (...parameters: any[]) => State; name?: string; moves?: object; phases?: object },
    settings?: BoardgameSettings<State>,
): Promise<never>;
