// Timing inside the page, so that the test driver's own delays do not count.

/** Milliseconds from the next release of the pointer to the frame in which `isDone()` shows. */
window.timeUntil = (isDone) => {
  window.timing = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("nothing changed in 10 seconds")), 10000);
    const wait = ({ timeStamp }) => {
      const look = () => (isDone() ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    };
    addEventListener("pointerup", wait, { once: true, capture: true });
  });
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
