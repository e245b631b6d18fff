/** Every screen, in a state that shows most of what it can. */
export const SCREENS: [name: string, path: string, fields?: Record<string, string>][] = [
  ["home", ""],
  ["bishops", "bishops", { side: "6", pieces: "5", moves: "2,2 2,5 5,4 4,4", step: "10" }],
  ["strings", "strings", { moves: "0010", step: "4" }],
  ["reversals", "reversals", { moves: "1-3 2-5", step: "4" }],
  ["grid", "grid", { moves: "1,2,left,2", step: "5" }],
  ["bombs", "bombs", { moves: "2 4 1", step: "3" }],
  [
    "place",
    "explore/place/list",
    { piece: "knight", board: "..x..\n.#...\n....x\n.....\n", k: "5" },
  ],
  ["dominate", "explore/dominate/find"],
  ["game", "explore/game/values"],
  ["hunt", "explore/hunt/rabbit"],
  ["agree", "explore/agree/best"],
  ["reverse", "explore/reverse/sort"],
  ["contests", "explore/judge/check"],
  ["refused", "explore/game/grid", { grid: "1 2 3\n4 5" }],
];

export const LOOKS = [
  { width: 1280, colorScheme: "light" },
  { width: 360, colorScheme: "dark" },
  { width: 1280, colorScheme: "dark" },
  { width: 360, colorScheme: "light" },
] as const;
