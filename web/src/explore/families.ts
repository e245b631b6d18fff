/** The forms of Explore. A question's `ask` and its fields' names are those of `quod-web`. */

import type { Fields } from "../engine/protocol";
import type { FieldSpec } from "../parts/Field";

export interface Question {
  ask: string;
  title: string;
  fields: FieldSpec[];
  /** Buttons that count a field up or down, with their labels. */
  pager?: { field: string; back?: string; forth: string };
  /** The answer is a table or a list, with no line that stands for the whole. */
  isList?: (fields: Fields) => boolean;
}

export interface Family {
  title: string;
  about: string;
  questions: Question[];
}

const suggest = (...values: string[]) => values.map((value) => [value] as const);
const text = (name: string, label: string, initial = "", help?: string): FieldSpec => ({
  name,
  label,
  initial,
  help,
});
const short = (spec: FieldSpec): FieldSpec => ({ ...spec, short: true });
const rare = (spec: FieldSpec): FieldSpec => ({ ...spec, rare: true });
const lines = (spec: FieldSpec): FieldSpec => ({ ...spec, kind: "lines" });
const toggle = (name: string, label: string): FieldSpec => ({ name, label, kind: "switch" });
const always = () => true;

const HEADER = rare({
  ...short(text("header", "First line is a header")),
  kind: "choice",
  options: [
    ["", "Work it out"],
    ["yes", "Yes"],
    ["no", "No"],
  ],
});
const TIMEOUT = rare(short(text("timeout", "Give up after (seconds)")));
const MODULUS = rare(short(text("mod", "Count modulo")));
const LIMIT = short(text("limit", "At most", "20"));

const piece = (initial: string): FieldSpec => ({
  ...text("piece", "Piece", initial, "Also leaper:1,3, rook+knight, hex-king, or graph."),
  options: suggest(
    "bishop",
    "rook",
    "queen",
    "king",
    "knight",
    "wazir",
    "nightrider",
    "amazon",
    "hex-king",
    "graph",
  ),
});
const board = (initial: string): FieldSpec => ({
  ...text("board", "Board", initial, "8, 6x10, a range such as 1..10, triangle:6 or 3x3x3."),
  kind: "board",
});
const pieces = (initial: string, words: string) =>
  text("k", "How many pieces", initial, `A number, n, total, ${words}. Leave it empty for all.`);
const WRAP = rare({
  ...short(text("wrap", "Edges")),
  kind: "choice",
  options: [
    ["", "Not joined"],
    ["cylinder", "Cylinder"],
    ["torus", "Torus"],
  ],
});
const BOARD_OPTIONS = [
  rare(text("with", "Squares that must hold a piece", "", "Such as 1,1 3,4.")),
  rare(toggle("distinct", "Count mirror images and turns as one")),
  WRAP,
];
const isTable = ({ k, board }: Fields) => !k?.trim() || /^[^\n]*\d\.\.[^\n]*$/.test(board ?? "");

function placements(
  family: string,
  start: [piece: string, board: string, k: string],
  words: string,
): Question[] {
  const common = [piece(start[0]), board(start[1]), pieces(start[2], words), ...BOARD_OPTIONS];
  return [
    {
      ask: `${family}/count`,
      title: "Count the placements",
      fields: [...common, MODULUS],
      isList: isTable,
    },
    {
      ask: `${family}/list`,
      title: "Page through them",
      fields: [...common, short(text("limit", "Placement number", "1"))],
      pager: { field: "limit", back: "Previous placement", forth: "Next placement" },
      isList: always,
    },
  ];
}

const PLACE: Family = {
  title: "Place",
  about: "Pieces on a board, none attacking another.",
  questions: [
    ...placements("place", ["queen", "8", "8"], "most or max"),
    {
      ask: "place/sample",
      title: "Draw random ones",
      fields: [
        piece("bishop"),
        board("8"),
        pieces("10", "or max"),
        ...BOARD_OPTIONS,
        short(text("sample", "Draws", "1")),
        short(text("seed", "Seed", "1")),
      ],
      pager: { field: "seed", forth: "Draw again" },
      isList: always,
    },
    { ask: "place/recurrence", title: "Find a recurrence", fields: [piece("king"), short(text("board", "Strip", "3xn")), short(text("k", "How many pieces", "total")), WRAP] },
    {
      ask: "place/formula",
      title: "Find a formula in n",
      fields: [
        piece("knight"),
        short(text("board", "Board", "n", "n, 3xn or nx3.")),
        short(text("k", "How many pieces", "3")),
        WRAP,
      ],
    },
  ],
};

const rule = (initial: string): FieldSpec => ({
  ...text("rule", "Rule", initial, "A name, an octal code such as 0.07, or take:1,3,4."),
  options: suggest(
    "nim",
    "kayles",
    "dawson",
    "officers",
    "grundy",
    "wythoff",
    "take:1..3",
    "take:squares",
  ),
});
const MISERE = toggle("misere", "The last move loses");
const MANNER = [MISERE, toggle("all-moves", "List every winning move")];
const LAST = short(text("last", "Up to the heap", "120"));

const GAME: Family = {
  title: "Game",
  about: "Who wins when both play their best, and by which move.",
  questions: [
    {
      ask: "game/heaps",
      title: "Heaps",
      fields: [rule("nim"), text("sizes", "Stones in each heap", "3 4 5"), ...MANNER],
    },
    {
      ask: "game/grid",
      title: "Stones on a grid",
      fields: [
        lines(text("grid", "Stones, row by row", "0 3 1\n6 0 1\n0 1 0")),
        short(text("take", "Most in one move", "3")),
        ...MANNER,
        HEADER,
      ],
    },
    {
      ask: "game/graph",
      title: "Tokens on a graph",
      fields: [
        lines(text("graph", "Edges, one a line", "roof attic\nroof hall\nattic hall\nhall cellar")),
        text("tokens", "Tokens", "roof,attic"),
        ...MANNER,
        HEADER,
      ],
    },
    {
      ask: "game/values",
      title: "Plot Grundy values",
      fields: [rule("kayles"), LAST],
      isList: always,
    },
    {
      ask: "game/losing",
      title: "Losing heaps",
      fields: [rule("take:squares"), LAST, MISERE],
      isList: always,
    },
    {
      ask: "game/period",
      title: "Prove a period",
      fields: [rule("dawson"), rare(short(text("up-to", "Look up to the heap")))],
    },
  ],
};

const graph = (initial: string) =>
  lines(text("graph", "Graph", initial, "A number for a row, cycle:7, grid:3x4, or pasted edges."));
const PLAN = rare(lines(text("plan", "Check a plan of your own")));

const HUNT: Family = {
  title: "Hunt",
  about: "Sure ways to hit a target that you cannot see.",
  questions: [
    {
      ask: "hunt/bomb",
      title: "Bomb targets that flee",
      fields: [graph("cycle:7"), short(text("hits", "Hits that destroy", "2")), PLAN, HEADER],
    },
    {
      ask: "hunt/rabbit",
      title: "Shoot a moving rabbit",
      fields: [
        graph("7"),
        text("hunters", "Hunters", "1", "A number, or min for the fewest that can win."),
        toggle("may-stay", "The rabbit may stay where it is"),
        PLAN,
        HEADER,
      ],
    },
  ],
};

const STRINGS = [
  lines(
    text(
      "strings",
      "Strings, one a line",
      "GATTACA\nGACTATA\nCATTAGA\nGTTTACC",
      "FASTA works too.",
    ),
  ),
  rare(short(text("alphabet", "Letters to use"))),
  rare(short(text("missing", "Letters that match any"))),
  HEADER,
];
const atLeast = (initial: string) => short(text("at-least", "Equal in at least", initial));

const AGREE: Family = {
  title: "Agree",
  about: "A string that has enough in common with each given one.",
  questions: [
    { ask: "agree/find", title: "Find one", fields: [...STRINGS, atLeast("1")] },
    { ask: "agree/best", title: "The closest string", fields: STRINGS },
    { ask: "agree/motif", title: "A shared motif", fields: [...STRINGS, short(text("motif", "Its length", "4"))] },
    { ask: "agree/count", title: "Count them", fields: [...STRINGS, atLeast("4")] },
    {
      ask: "agree/list",
      title: "List them",
      fields: [...STRINGS, atLeast("4"), LIMIT],
      isList: always,
    },
  ],
};

const values = (initial: string) => lines(text("values", "Permutation", initial));
const REPEATED = [values("1 2 6 4 5 3"), short(text("steps", "Steps", "1")), HEADER];

const REVERSE: Family = {
  title: "Reverse",
  about: "Turning segments of a permutation round.",
  questions: [
    {
      ask: "reverse/sort",
      title: "Sort with the fewest",
      fields: [
        values("3 1 6 5 2 4"),
        toggle("signed", "A reversal flips signs"),
        toggle("prefix", "Only from the front, like pancakes"),
        toggle("circular", "The values lie on a ring"),
        rare(text("to", "Reach this order")),
        HEADER,
      ],
    },
    { ask: "reverse/apply", title: "The best single reversal", fields: REPEATED },
    { ask: "reverse/preimages", title: "Count its preimages", fields: [...REPEATED, MODULUS] },
    {
      ask: "reverse/list",
      title: "List its preimages",
      fields: [...REPEATED, LIMIT],
      isList: always,
    },
  ],
};

const PROBLEM: FieldSpec = { ...text("problem", "Problem", "cf-877c"), kind: "choice" };
const INPUT = lines(text("input", "Input", "5"));

const CONTESTS: Family = {
  title: "Contests",
  about: "Problems from contests, in their own formats.",
  questions: [
    {
      ask: "judge/solve",
      title: "Solve an input",
      fields: [PROBLEM, INPUT, HEADER],
      isList: always,
    },
    {
      ask: "judge/check",
      title: "Check your output",
      fields: [PROBLEM, INPUT, lines(text("output", "Your output", "7\n2 4 1 3 5 2 4")), HEADER],
    },
  ],
};

export const FAMILIES: Family[] = [PLACE, GAME, HUNT, AGREE, REVERSE, CONTESTS];

export const QUESTIONS = FAMILIES.flatMap((family) => family.questions);

export const fieldsOf = (question: Question) => [...question.fields, TIMEOUT];
