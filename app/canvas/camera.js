// A camera is [left, right, bottom, top] in the units of a frame, whose own window is UNIT.
// Python holds the exact window; here everything is relative to it, so floats are always enough.

const UNIT = [0, 1, 0, 1];

const sameCamera = (a, b) => a.every((x, i) => x === b[i]);

/** A rectangle in the units of `base`. */
function relativeTo(base, [x0, x1, y0, y1]) {
  const [width, height] = [base[1] - base[0], base[3] - base[2]];
  return [(x0 - base[0]) / width, (x1 - base[0]) / width, (y0 - base[2]) / height, (y1 - base[2]) / height];
}

function keepInside([x0, x1, y0, y1], cube) {
  const fit = (low, high, min, max) => {
    if (high - low >= max - min) return [min, max];
    const shift = Math.max(0, min - low) + Math.min(0, max - high);
    return [low + shift, high + shift];
  };
  return [...fit(x0, x1, cube[0], cube[1]), ...fit(y0, y1, cube[2], cube[3])];
}

/** Scale about a place on the screen, given as shares from its lower left. */
function zoomed([x0, x1, y0, y1], [kx, ky], [u, v]) {
  const [x, y] = [x0 + u * (x1 - x0), y0 + v * (y1 - y0)];
  const scale = (end, fixed, k) => (k === 1 ? end : fixed + (end - fixed) * k);
  return [scale(x0, x, kx), scale(x1, x, kx), scale(y0, y, ky), scale(y1, y, ky)];
}

function panned([x0, x1, y0, y1], [du, dv]) {
  const [dx, dy] = [du * (x1 - x0), dv * (y1 - y0)];
  return [x0 + dx, x1 + dx, y0 + dy, y1 + dy];
}

/** Part of the way from one camera to another, at an even rate of zoom. */
function between(from, to, t) {
  const axis = (a0, a1, b0, b1) => {
    const [first, last] = [a1 - a0, b1 - b0];
    const width = first * (last / first) ** t;
    const done = Math.abs(last - first) < 1e-6 * last ? t : (width - first) / (last - first);
    const low = a0 + (b0 - a0) * done;
    return [low, low + width];
  };
  return [...axis(from[0], from[1], to[0], to[1]), ...axis(from[2], from[3], to[2], to[3])];
}

/** Where a flight starts: the old window, or a stand-in if that is too far away to fly from. */
function takeOff([x0, x1, y0, y1]) {
  const axis = (low, high) => {
    if (high - low > 1e-3 && high - low < 1e3 && Math.abs(low) < 20 * Math.max(1, high - low)) return [low, high];
    return high - low <= 1e-3 && Math.abs(low) < 2 ? [low, low + 1e-3] : [-5, 6];
  };
  return [...axis(x0, x1), ...axis(y0, y1)];
}
