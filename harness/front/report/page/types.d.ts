// The data on the page, which records.c and chronicle.c write.

/** The number of a value in a game's dictionary, which grows by each record's `entries`. */
type Entry = number;

/** One element for each viewer: first the judge, then the seats. */
type Views<Content> = Content[];

/** An item as traces spell it, or a list of them in written order. */
type Value = string | string[];

interface Path {
    name: string;
    field: string; // as declared, without `pN.`
    seat: number; // 0 if it belongs to no seat
    shape: "one" | "per-card" | "pile" | "list";
    cards: boolean; // whether its items are drawn as cards
    internal: boolean;
    help?: string;
    card?: string; // of a per-card path
    member?: { list: string; key: string; rank: number; name: string };
}

interface OpeningRecord {
    kind: "opening";
    game: string;
    seed: string;
    rules: number;
    options: [string, string][];
    summaries: [string, string][]; // of cards, by name
    changes: Views<Entry[]>; // a path, then its value, and so on
}

interface MoveRecord {
    kind: "move";
    line: number;
    seat: number;
    text: Entry;
    public: boolean; // whether the other seats learn its arguments
    events: Views<Entry[]>;
    changes: Views<Entry[]>;
}

interface DecisionRecord {
    kind: "decision";
    seat: number; // 0 once the game is over
    prompt: Entry;
    count: string; // of all legal moves, which may be too many for a number
    moves: Entry; // a list: a move's text, then its label, and so on
}

interface CheckRecord {
    kind: "check";
    line: number;
    text: string;
}

interface FailureRecord {
    kind: "failure";
    step: number; // past the last step, if the move could not be made
    line: number;
    move: string;
    signature: string;
    message: string;
    detail: string;
}

type GameRecord = (OpeningRecord | MoveRecord | DecisionRecord | CheckRecord | FailureRecord) & {
    entries?: unknown[];
};

/** A position, with the move that led to it. Step 0 is the deal. */
interface Step {
    move?: MoveRecord;
    changes: Views<Entry[]>;
    decision?: DecisionRecord;
    checks: CheckRecord[];
    failures: FailureRecord[];
}

/** A path at one step. `before` is there if the step's move changed it. */
interface Reading {
    path: Path;
    value: Value;
    before?: Value;
}

interface IndexEntry {
    name: string;
    moves: number;
    unchecked: string[];
    failure: FailureRecord | null;
}

/** What the page shows. Games count from 1, and 0 is the overview. */
interface Address {
    game: number;
    move: number;
    viewer: number;
}

// A fuzz run's summary.json: see docs/fuzzing.md.

interface Finding {
    signature: string;
    message: string;
    moves: number;
    confirmed: boolean;
    known: boolean;
    cpu_seconds: number;
    file?: string;
    small_file?: string;
}

interface Tally {
    offered: number;
    played: number;
    events: Record<string, number>;
}

interface HistoryPoint {
    cpu_seconds: number;
    moves: number;
    points: number;
}

interface Run {
    game: string;
    engine?: string;
    seed?: string;
    games: number;
    moves: number;
    cpu_seconds: number;
    unchecked: string[];
    findings: Finding[];
    unreached: string[];
    coverage: {
        cards?: Record<string, Tally>;
        decisions?: Record<string, Tally>;
        verbs?: Record<string, Tally>;
        events?: Record<string, number>;
    };
    history: HistoryPoint[];
}
