import { useRef, useState } from "preact/hooks";
import type { Square } from "../engine/protocol";
import { Cells, classes, holds, Numbered, squareName } from "../parts/Cells";
import { Icon } from "../parts/Icon";
import type { LessonSpec, PlayProps, WhyProps } from "./spec";

type Move = [from: Square, to: Square];

interface Scene {
  rows: number[][];
  take: number;
  reply: Move | null;
  xor: {
    rows: { cell: Square; stones: number; remainder: number; bits: string }[];
    value: number;
    bits: string;
  };
}

interface Marks {
  /** From 0 to 4: the odd cells, their remainders, their bits, the columns, the whole XOR. */
  stage: number;
  column?: number;
  winning?: Move | null;
}

const MOST_DRAWN_STONES = 12;

interface BoardProps {
  rows: number[][];
  move?: Move | null;
  marked: Square[];
  mark: string;
  onChoose?: (square: Square) => void;
}

function Board({ rows, move, marked, mark, onChoose }: BoardProps) {
  const size = { rows: rows.length, columns: rows[0]?.length ?? 0 };
  function cell(square: Square) {
    const stones = rows[square[0]]?.[square[1]] ?? 0;
    const way = move && holds([move[0]], square) && (move[0][0] === move[1][0] ? "left" : "up");
    const content = (
      <>
        <b>{stones}</b>
        <span class="pebbles">
          {stones <= MOST_DRAWN_STONES && Array.from({ length: stones }, () => <i />)}
        </span>
        {way && (
          <span class={`moved ${way}`}>
            <Icon name={way} />
          </span>
        )}
      </>
    );
    const isMarked = holds(marked, square);
    return {
      label: `${squareName(square)}: ${stones}`,
      marks: [isMarked && mark],
      content,
      pressed: isMarked,
    };
  }
  return (
    <Numbered {...size}>
      <Cells name="The grid" class="stones" {...size} cell={cell} onChoose={onChoose} />
    </Numbered>
  );
}

function Play({ scene, onMove }: PlayProps<Scene>) {
  const [chosen, setChosen] = useState<Square>();
  const frame = useRef<HTMLDivElement>(null);
  const [row, column] = chosen ?? [0, 0];
  const most = Math.min(scene.rows[row]?.[column] ?? 0, scene.take);
  const ways = (["up", "left"] as const).filter(
    (way) => most > 0 && (way === "up" ? row : column) > 0,
  );
  const move = (way: string, stones: number) => () => {
    onMove(`${row + 1},${column + 1},${way},${stones}`);
    frame.current?.querySelector<HTMLElement>(".cell[tabindex='0']")?.focus();
    setChosen(undefined);
  };
  return (
    <div class="grid-game" ref={frame}>
      <Board
        rows={scene.rows}
        move={scene.reply}
        marked={chosen ? [chosen] : []}
        mark="current"
        onChoose={setChosen}
      />
      <div class="actions moves">
        {ways.flatMap((way) =>
          Array.from({ length: most }, (_, fewer) => (
            <button onClick={move(way, fewer + 1)}>
              <Icon name={way} /> {fewer + 1} {way}
            </button>
          )),
        )}
        {ways.length === 0 && (
          <p class="help">
            {chosen ? "No stone can move from that cell." : "The moves of a cell appear here."}
          </p>
        )}
      </div>
    </div>
  );
}

function Why({ scene: { rows, xor }, marks: { stage, column, winning } }: WhyProps<Scene, Marks>) {
  const bits = (digits: string, known: number) =>
    [...digits].map((bit, at) => (
      <td class={classes("bit", at === column && "source")}>{at < known ? bit : "·"}</td>
    ));
  return (
    <div class="xor">
      <Board rows={rows} move={winning} marked={xor.rows.map(({ cell }) => cell)} mark="odd" />
      <table class="ways">
        <thead>
          <tr>
            <th scope="col">Odd cell</th>
            <th scope="col">Stones</th>
            <th scope="col">Left over</th>
            <th scope="colgroup" colSpan={xor.bits.length}>
              Binary
            </th>
          </tr>
        </thead>
        <tbody>
          {xor.rows.map((row) => (
            <tr>
              <th scope="row">{row.cell.map((at) => at + 1).join(", ")}</th>
              <td>{row.stones}</td>
              <td>{stage >= 1 ? row.remainder : "·"}</td>
              {bits(row.bits, stage >= 2 ? Infinity : 0)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={2}>
              XOR
            </th>
            <td class={classes(stage === 4 && "current")}>{stage === 4 ? xor.value : "·"}</td>
            {bits(xor.bits, stage === 4 ? Infinity : (column ?? -1) + 1)}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

export const GRID: LessonSpec<Scene, Marks> = {
  name: "grid",
  title: "The grid game",
  teaser: "Slide stones to the corner, and beat quod to the last move.",
  idea: "Games and XOR",
  puzzle:
    "Two players take turns. A move takes a few stones from one cell and puts them in the cell above it or the cell to its left. Whoever cannot move loses. Can the first player always win?",
  howToPlay:
    "You move first. Choose a cell, then a move. quod answers at once, and an arrow shows how.",
  source: "After AtCoder Regular Contest 219, problem D.",
  setup: [
    {
      name: "grid",
      label: "Stones, row by row",
      kind: "lines",
      initial: "0 3 1\n6 0 1\n0 1 0",
      short: true,
    },
    { name: "take", label: "Most in one move", initial: "3", short: true },
  ],
  Play,
  Why,
  explore: ({ grid = "", take = "" }) => ["game/grid", { grid, take }],
};
