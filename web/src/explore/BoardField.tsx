/** A board as a size, or as a drawing in the marks of a board file. */

import { useState } from "preact/hooks";
import type { Square } from "../engine/protocol";
import { Cells, squareName } from "../parts/Cells";
import { Field, type FieldProps, sentence } from "../parts/Field";

const MAX_SIDE = 12;
const MARKS = { x: "hole", "#": "wall", ".": "free" } as const;
type Mark = keyof typeof MARKS;

const isDrawing = (text: string) => /^([.x#]{1,12}\n){1,12}$/.test(text);

function resized(rows: string[], height: number, width: number): string {
  const row = (_: unknown, at: number) =>
    `${(rows[at] ?? "").padEnd(width, ".").slice(0, width)}\n`;
  return Array.from({ length: height }, row).join("");
}

/** An empty drawing of the size that is typed, if that fits. */
function blank(size: string): string {
  const [height = 0, width = height] = size.split("x").map(Number);
  const fits = [height, width].every(
    (side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE,
  );
  return fits ? resized([], height, width) : resized([], 6, 6);
}

function Editor({ spec, value, error, onChange }: FieldProps) {
  const [tool, setTool] = useState<Mark>("x");
  const rows = value.trimEnd().split("\n");
  const [height, width] = [rows.length, rows[0]?.length ?? 0];
  const markAt = ([row, column]: Square) => (rows[row]?.[column] ?? ".") as Mark;
  function paint(square: Square) {
    const [row, column] = square;
    const marks = [...(rows[row] ?? "").padEnd(width, ".")];
    marks[column] = markAt(square) === tool ? "." : tool;
    onChange(resized(rows.with(row, marks.join("")), height, width), true);
  }
  const side = (label: string, length: number, resize: (length: number) => string) => (
    <Field
      spec={{
        name: label,
        label,
        kind: "choice",
        short: true,
        options: Array.from({ length: MAX_SIDE }, (_, at) => [String(at + 1)]),
      }}
      value={String(length)}
      error={undefined}
      onChange={(chosen) => onChange(resize(Number(chosen)), true)}
    />
  );
  return (
    <fieldset class="fields editor">
      <legend>{spec.label}</legend>
      <div class="actions" role="group" aria-label="What to draw">
        {(["x", "#"] as const).map((mark) => (
          <button type="button" aria-pressed={tool === mark} onClick={() => setTool(mark)}>
            <span class={`cell swatch ${MARKS[mark]}`} /> Draw {MARKS[mark]}s
          </button>
        ))}
      </div>
      <Cells
        name="The squares"
        class="chess"
        rows={height}
        columns={width}
        cell={(square) => ({
          label: `${squareName(square)}, ${MARKS[markAt(square)]}`,
          marks: [(square[0] + square[1]) % 2 ? "dark" : "light", MARKS[markAt(square)]],
        })}
        onChoose={paint}
      />
      {error?.field === spec.name && (
        <p class="message" role="alert">
          {sentence(error.message)}
        </p>
      )}
      <p class="help">No piece stands in a hole. A wall also stops those that ride.</p>
      {side("Rows", height, (to) => resized(rows, to, width))}
      {side("Columns", width, (to) => resized(rows, height, to))}
      <button type="button" class="link" onClick={() => onChange(`${height}x${width}`, true)}>
        Type a size instead
      </button>
    </fieldset>
  );
}

export function BoardField(props: FieldProps) {
  const { spec, value, onChange } = props;
  if (isDrawing(value)) return <Editor {...props} />;
  // A line of text would swallow the line breaks of a board or a graph that is pasted.
  function paste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (value.includes("\n") || !pasted.trim().includes("\n")) return;
    event.preventDefault();
    onChange(pasted, true);
  }
  return (
    <div onPaste={paste}>
      <Field {...props} spec={{ ...spec, kind: value.includes("\n") ? "lines" : undefined }} />
      <button type="button" class="link" onClick={() => onChange(blank(value), true)}>
        Draw holes and walls
      </button>
    </div>
  );
}
