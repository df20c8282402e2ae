// The one way to the browser's history.
//
// Safari throws after 100 writes in 30 seconds, and a step back takes effect only later. So writes
// wait their turn here, and `currentUrl` gives the address as it is going to be.

/**
 * Which entry gets the address: a new one for a `move` of the map or for another `page`, the `same`
 * one, or the `previous` one if this entry was a move's.
 */
export type HistoryEntry = "move" | "page" | "same" | "previous";

const [BURST, REFILL] = [45, 650]; // writes at once, and milliseconds to each further one: 91 in 30 s
const QUIET = 150; // milliseconds after a write in which the same entry is not written again
const LONGEST_STEP = 1000; // milliseconds for a step back to arrive

let queue: { entry: HistoryEntry; url: string }[] = [];
let seen = ""; // what the address bar held after our last write
let [allowance, lastWrite] = [BURST, -Infinity];
let timer: number | undefined;
let stepBack: AbortController | undefined;

export function currentUrl(): URL {
  // Streamlit or the visitor may have changed the address, and then what is due is out of date.
  if (location.href !== seen && !stepBack) [queue, seen] = [[], location.href];
  return new URL(queue.at(-1)?.url ?? seen);
}

export function write(entry: HistoryEntry, url: string): void {
  currentUrl();
  const last = queue.at(-1);
  const isCrowded = queue.length > 2 && entry !== "previous"; // then quick moves share an entry
  if (last && (entry === "same" || isCrowded)) last.url = url;
  else queue.push({ entry, url });
  flush();
}

function flush(): void {
  clearTimeout(timer);
  currentUrl();
  while (queue.length && !stepBack) {
    const [{ entry, url }] = queue;
    const idle = performance.now() - lastWrite;
    const allowed = Math.min(BURST, allowance + idle / REFILL);
    const isLast = entry === "same" && queue.length === 1;
    const wait = Math.max((1 - allowed) * REFILL, isLast ? QUIET - idle : 0);
    if (wait > 0) {
      timer = setTimeout(flush, wait);
      return;
    }
    if (entry === "previous" && history.state?.isMove) {
      queue[0].entry = "same";
      goBack();
      return;
    }
    if (entry === "move") history.pushState({ isMove: true }, "", url);
    else if (entry === "page") history.pushState(null, "", url);
    else history.replaceState(history.state ?? {}, "", url);
    [allowance, lastWrite, seen] = [allowed - 1, performance.now(), location.href];
    queue.shift();
  }
}

/** Step back in the history, and go on writing once the step has arrived. */
function goBack(): void {
  const arrive = () => {
    stepBack?.abort();
    [stepBack, seen] = [undefined, location.href];
    flush();
  };
  stepBack = new AbortController();
  const late = setTimeout(arrive, LONGEST_STEP);
  stepBack.signal.onabort = () => clearTimeout(late);
  addEventListener("popstate", arrive, { signal: stepBack.signal });
  history.back();
}
