import { always, type Family, HEADER, LIMIT, lines, rare, short, text } from "./spec";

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

export const AGREE: Family = {
  title: "Agree",
  about: "A string that has enough in common with each given one.",
  questions: [
    { ask: "agree/find", title: "Find one", fields: [...STRINGS, atLeast("1")] },
    {
      ask: "agree/best",
      meaning: "positions in which it equals every given string",
      title: "The closest string",
      fields: STRINGS,
    },
    {
      ask: "agree/motif",
      meaning: "positions in which it equals a window of every string",
      title: "A shared motif",
      fields: [...STRINGS, short(text("motif", "Its length", "4"))],
    },
    {
      ask: "agree/count",
      meaning: "such strings",
      title: "Count them",
      fields: [...STRINGS, atLeast("4")],
    },
    {
      ask: "agree/list",
      title: "List them",
      fields: [...STRINGS, atLeast("4"), LIMIT],
      isList: always,
    },
  ],
};
