// Timing inside the page, so that the test driver's own delays do not count.

/** A new resize observer is called after all of a frame's animation callbacks, and before its paint. */
const beforePaint = (callback) => requestAnimationFrame(() => {
  const observer = new ResizeObserver(() => {
    observer.disconnect();
    callback();
  });
  observer.observe(document.querySelector("[data-testid=stApp]"));
});

/** Milliseconds from the next release of the pointer, turn of the wheel or key, to the frame in which `isDone()` shows. */
window.timeUntil = (isDone) => {
  window.timing = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("nothing changed in 10 seconds")), 10000);
    const wait = ({ timeStamp }) => {
      const look = () => (isDone() ? setTimeout(() => resolve(performance.now() - timeStamp)) : beforePaint(look));
      beforePaint(look);
    };
    window.awaited = wait;
  });
};

for (const type of ["pointerup", "wheel", "keydown"]) {
  addEventListener(type, (event) => { window.awaited?.(event); window.awaited = null; }, { capture: true, passive: true });
}

/** Wait for the map to finish. The test driver's own waiting would take time out of each frame. */
window.settled = async () => {
  const root = document.querySelector("[data-testid=stBidiComponentIsolated]").shadowRoot;
  do await new Promise((later) => setTimeout(later, 50));
  while (root.querySelector("[aria-busy=true]"));
};

/** Record the gaps between frames, until `stopFrames()` returns them. */
window.recordFrames = () => {
  const times = [];
  let request = requestAnimationFrame(function note(time) {
    times.push(time);
    request = requestAnimationFrame(note);
  });
  window.stopFrames = () => {
    cancelAnimationFrame(request);
    return times.slice(1).map((time, i) => time - times[i]);
  };
};
