import { useLayoutEffect, useState } from "preact/hooks";
import { ask } from "./client";
import type { Progress, Reply, Request } from "./protocol";

export interface Asking {
  /** The latest reply. While `busy` or `stopped`, it is that of an earlier request. */
  reply: Reply | undefined;
  busy: boolean;
  stopped: boolean;
  progress: Progress;
  stop: () => void;
  retry: () => void;
}

/** Keeps the reply to a request, and asks again whenever the request changes. */
export function useReply(request: Request): Asking {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([request, attempt]);
  const [latest, setLatest] = useState<{ key: string; reply: Reply }>();
  const [progress, setProgress] = useState<Progress>({});
  const [stoppedKey, setStoppedKey] = useState<string>();
  const stopped = stoppedKey === key;
  useLayoutEffect(() => {
    if (stopped) return;
    setProgress({});
    return ask(
      request,
      (reply) => setLatest({ key, reply }),
      (news) => setProgress((known) => ({ ...known, ...news })),
    );
  }, [key, stopped]);
  return {
    reply: latest?.reply,
    busy: latest?.key !== key && !stopped,
    stopped,
    progress,
    stop: () => setStoppedKey(key),
    retry: () => setAttempt(attempt + 1),
  };
}
