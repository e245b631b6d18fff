/** The first screen. */

import { link } from "./address";
import type { Lesson } from "./engine/protocol";
import { useReply } from "./engine/useReply";
import { LESSONS } from "./lessons/all";
import { BishopsBoard, type BishopsScene } from "./lessons/Bishops";
import { Icon } from "./parts/Icon";

const SHOWPIECE = { side: "8", pieces: "6", moves: "2,3 2,6 5,5 6,3 7,6 3,8" };

function Showpiece() {
  const { reply } = useReply({ ask: "lesson/bishops", fields: SHOWPIECE });
  const lesson = reply?.lesson as Lesson<BishopsScene, unknown> | undefined;
  return (
    <figure class="showpiece">
      <div class="square-room">{lesson && <BishopsBoard scene={lesson.scene} />}</div>
      <figcaption>
        Six bishops, none attacking another: one of{" "}
        <strong>{lesson ? BigInt(lesson.answer).toLocaleString("en") : "…"}</strong> ways, counted
        just now.
      </figcaption>
    </figure>
  );
}

export function Home() {
  return (
    <>
      <section class="hero">
        <div>
          <h1>Five puzzles, and why their answers hold.</h1>
          <p class="lead">
            Try each one by hand. Then step through the reasoning for your own input, until a count
            in the millions is a sum that you could do on paper.
          </p>
          <div class="actions">
            <a class="button primary" href={link("bishops")}>
              Start with the bishops <Icon name="next" />
            </a>
            <a class="button" href={link("explore")}>
              Ask your own question
            </a>
          </div>
        </div>
        <Showpiece />
      </section>
      <section aria-labelledby="lessons">
        <h2 id="lessons">The lessons</h2>
        <ol class="cards">
          {LESSONS.map(({ name, title, teaser, idea }, index) => (
            <li key={name}>
              <a class="card" href={link(name)}>
                <span class="numeral">{index + 1}</span>
                <h3>{title}</h3>
                <p>{teaser}</p>
                <span class="eyebrow">{idea}</span>
              </a>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
