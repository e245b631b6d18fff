/** The answer to a form, or the work towards it. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../engine/protocol";
import type { Asking } from "../engine/useReply";
import { sentence } from "../parts/Field";
import { Icon } from "../parts/Icon";

/** Laying out more would stall the page. What is saved or copied is whole. */
const MOST_SHOWN = 20_000;
const LONGEST_HEADLINE = 48;
/** Quick answers replace each other without a flash of progress between them. */
const PATIENCE_MILLISECONDS = 250;

function save(name: string, type: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Verbatim({ text, label, class: look }: { text: string; label: string; class?: string }) {
  return (
    <>
      <pre class={look} tabIndex={0} role="group" aria-label={label}>
        {text.slice(0, MOST_SHOWN)}
      </pre>
      {text.length > MOST_SHOWN && (
        <p class="help">
          Only the start of its {text.length.toLocaleString("en")} characters is shown.
        </p>
      )}
    </>
  );
}

function Explanation({ text }: { text: string }) {
  const blocks = text.match(/(^ .*\n?)+|^.+/gm) ?? [];
  return (
    <section class="explanation">
      <h3>Why</h3>
      {blocks.map((block) =>
        block.startsWith(" ") ? <Verbatim text={block} label="Working" /> : <p>{block}</p>,
      )}
    </section>
  );
}

function Command({ text }: { text: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = () => void navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <section>
      <div class="heading">
        <h3>The same in a terminal</h3>
        {"clipboard" in navigator && (
          <button class="quiet" onClick={copy}>
            <Icon name={copied === text ? "solved" : "copy"} />{" "}
            {copied === text ? "Copied" : "Copy"}
          </button>
        )}
      </div>
      <Verbatim class="command" text={text} label="Command" />
    </section>
  );
}

function Shown(props: { answer: Answer } & Omit<Props, "asking" | "refused">) {
  const { text, notes, picture, explanation, command } = props.answer;
  const firstLine = text.slice(0, LONGEST_HEADLINE + 1).split("\n", 1)[0] ?? "";
  const headline = props.isList || firstLine.length > LONGEST_HEADLINE ? "" : firstLine;
  const rest = headline ? text.slice(headline.length + 1) : text;
  const output = rest && <Verbatim class="output" text={rest} label="Output" />;
  return (
    <>
      {headline && <p class="headline">{headline}</p>}
      {headline && props.meaning && <p class="help">{props.meaning}</p>}
      {!text && <p class="help">There is nothing to list.</p>}
      {!props.isList && output}
      {notes.map((note) => (
        <p class="hint">Note: {note}</p>
      ))}
      {props.children}
      {picture && (
        <img alt={picture.title} src={`data:image/svg+xml,${encodeURIComponent(picture.svg)}`} />
      )}
      {props.isList && output}
      <div class="actions">
        <button onClick={() => save("quod.txt", "text/plain", text)}>
          <Icon name="save" /> Save text
        </button>
        {picture && (
          <button onClick={() => save("quod.svg", "image/svg+xml", picture.svg)}>
            <Icon name="save" /> Save picture
          </button>
        )}
      </div>
      {explanation && <Explanation text={explanation} />}
      <Command text={command} />
    </>
  );
}

function Working({ asking: { progress, stop } }: { asking: Asking }) {
  return (
    <div class="working">
      {progress.share === undefined ? (
        <progress key="unknown" aria-label="Progress" />
      ) : (
        <progress aria-label="Progress" value={progress.share} />
      )}
      <p>
        Working{progress.bounds ? `; the answer is from ${progress.bounds.join(" to ")}.` : "…"}
      </p>
      <button onClick={stop}>
        <Icon name="stop" /> Stop
      </button>
    </div>
  );
}

interface Props {
  asking: Asking;
  /** The label of the field that has the message. */
  refused: string | undefined;
  isList: boolean;
  meaning: string | undefined;
  children: ComponentChildren;
}

export function Result({ asking, refused, ...shown }: Props) {
  const { reply, busy, stopped } = asking;
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    setIsSlow(false);
    if (!busy) return;
    const timer = setTimeout(() => setIsSlow(true), PATIENCE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [busy]);
  const isWorking = busy && isSlow;
  const { answer, error } = (!isWorking && !stopped && reply) || {};
  const trouble = refused ? `See the message at “${refused}”.` : error && sentence(error.message);
  return (
    <section class="panel result" aria-busy={busy} aria-labelledby="answer">
      <h2 id="answer" class="eyebrow">
        Answer
      </h2>
      <div role="status">
        {stopped && <p class="status open">Stopped. Ask again, or try something smaller.</p>}
        {error && (
          <p class="status wrong">
            <Icon name="wrong" />
            <span>{trouble}</span>
          </p>
        )}
        {answer && !error && !busy && (
          <span class="unseen">Answered: {answer.text.slice(0, LONGEST_HEADLINE)}</span>
        )}
      </div>
      {isWorking && <Working asking={asking} />}
      {answer &&
        (error && !answer.text ? (
          !refused && <Command text={answer.command} />
        ) : (
          <Shown answer={answer} {...shown} />
        ))}
    </section>
  );
}
