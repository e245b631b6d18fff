/** The queue in front of the worker. A running job cannot be spoken to, so Stop ends the worker. */

import type { Message, Progress, Reply, Request } from "./protocol";
import LibraryWorker from "./worker?worker&inline";

/** An abandoned job gets this long to end by itself, which saves starting a new worker. */
const GRACE_MILLISECONDS = 400;

interface Job {
  request: Request;
  onReply: (reply: Reply) => void;
  onProgress: (progress: Progress) => void;
  abandoned: boolean;
}

let worker = startWorker();
let running: Job | undefined;
let waiting: Job[] = [];

function startWorker(): Worker {
  const started = new LibraryWorker();
  started.onmessage = ({ data }: MessageEvent<Message>) => {
    const wanted = running?.abandoned ? undefined : running;
    if (started !== worker) return;
    if ("progress" in data) return wanted?.onProgress(data.progress);
    wanted?.onReply(data.reply);
    moveOn(data.broken);
  };
  return started;
}

function moveOn(withNewWorker: boolean) {
  if (withNewWorker) {
    worker.terminate();
    worker = startWorker();
  }
  running = waiting.shift();
  if (running) worker.postMessage(running.request);
}

/** Asks the library, and gives a function that withdraws the request. */
export function ask(
  request: Request,
  onReply: Job["onReply"],
  onProgress: Job["onProgress"] = () => undefined,
): () => void {
  const job = { request, onReply, onProgress, abandoned: false };
  waiting.push(job);
  if (!running) moveOn(false);
  return () => {
    job.abandoned = true;
    waiting = waiting.filter((other) => other !== job);
    setTimeout(() => running === job && moveOn(true), GRACE_MILLISECONDS);
  };
}
