/** Answers one request at a time, away from the page's thread. */

import packed from "virtual:packed-library";
import { startLibrary } from "./library.js";
import type { Message, Progress, Reply, Request } from "./protocol";

const PROGRESS_MILLISECONDS = 100;

const post = (message: Message) => self.postMessage(message);
let lastShare = 0;

function report(progress: Progress) {
  if (progress.bounds || performance.now() - lastShare > PROGRESS_MILLISECONDS) {
    lastShare = performance.now();
    post({ progress });
  }
}

async function start() {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return startLibrary(await new Response(unpacked).arrayBuffer(), report);
}

const library = start();

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    post({ reply: JSON.parse((await library)(JSON.stringify(data))) as Reply, broken: false });
  } catch (error) {
    const message = `this could not be finished in the browser, perhaps for lack of memory (${String(error)})`;
    post({ reply: { error: { field: null, message, limit: true } }, broken: true });
  }
};
