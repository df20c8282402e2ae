// Mouse, touch and keyboard, turned into calls on the map.

const MAX_CORNERS = 200; // as many as a link may hold

function listen(map, root, canvas) {
  const pixel = (event) => {
    const box = canvas.getBoundingClientRect();
    const clamp = (x, most) => Math.min(Math.max(x, 0), most);
    return [clamp(event.clientX - box.left, box.width), clamp(event.clientY - box.top, box.height)];
  };
  const shares = ([x, y]) => [x / canvas.clientWidth, 1 - y / canvas.clientHeight];
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const step = ([du, dv]) => map.move(panned(map.camera, [du / 3, dv / 3]), { glide: true });
  const zoom = (factors) => map.move(zoomed(map.camera, factors, [0.5, 0.5]), { glide: true });
  const slide = (from, to) => panned(map.camera, shares(from).map((u, i) => u - shares(to)[i]));
  const fingers = new Map();
  let drag = null;

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel(event));
    const tool = event.button === 0 && fingers.size === 1 ? map.tool : "pan";
    drag = { tool, points: [pixel(event)], moved: fingers.size > 1, gesture: map.newGesture() };
    map.sketch(null);
  };

  canvas.onpointermove = (event) => {
    const here = pixel(event);
    if (!drag || !fingers.has(event.pointerId)) return map.hover(here);
    drag.moved ||= distance(here, drag.points[0]) > 5;
    if (!drag.moved) return;
    const last = fingers.get(event.pointerId);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, here);
    if (other) {
      const k = Math.max(distance(last, other), 10) / Math.max(distance(here, other), 10);
      map.move(zoomed(map.camera, [k, k], shares(other)), drag);
    } else if (drag.tool === "pan") map.move(slide(last, here), drag);
    else {
      if (drag.tool === "line") drag.points = [drag.points[0], here];
      else if (distance(here, drag.points.at(-1)) > 4) drag.points.push(here);
      map.sketch(drag.points);
    }
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    fingers.delete(event.pointerId);
    if (!drag || fingers.size) return;
    const { tool, points, moved } = drag;
    drag = null;
    if (event.type === "pointercancel") map.sketch(null);
    else if (!moved && event.button === 0) map.click(points[0], shares(points[0]));
    else if (moved && tool !== "pan") {
      const every = Math.ceil(points.length / (MAX_CORNERS - 2));
      const corners = [...points.filter((_, i) => i % every === 0), pixel(event)];
      const [width, height] = [canvas.clientWidth, canvas.clientHeight];
      const whole = corners.map(([x, y]) => `${Math.round(x)}_${Math.max(0, Math.round(height - y))}`);
      const distinct = whole.filter((corner, i) => corner !== whole[i - 1]);
      if (distinct.length > 1) map.act({ type: "line", stroke: [width, height, ...distinct].join("_") });
      else map.sketch(null);
    }
  };

  canvas.onpointerleave = () => map.hover(null);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.ondblclick = (event) => map.enter(pixel(event), shares(pixel(event)));

  let wheel = { time: -Infinity };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    wheel = { time: event.timeStamp, gesture: event.timeStamp - wheel.time < 600 ? wheel.gesture : map.newGesture() };
    const pixels = (event.deltaY || (event.shiftKey ? event.deltaX : 0)) * (event.deltaMode ? 30 : 1);
    const k = Math.exp(Math.max(-400, Math.min(400, pixels)) * (event.ctrlKey ? 0.008 : 0.003));
    map.move(zoomed(map.camera, [event.altKey ? 1 : k, event.shiftKey ? 1 : k], shares(pixel(event))), wheel);
  }, { passive: false });

  canvas.onkeydown = (event) => {
    const act = {
      ArrowLeft: () => step([-1, 0]), ArrowRight: () => step([1, 0]),
      ArrowUp: () => step([0, 1]), ArrowDown: () => step([0, -1]),
      "+": () => zoom([0.5, 0.5]), "=": () => zoom([0.5, 0.5]), "-": () => zoom([2, 2]),
      Enter: () => map.click([canvas.clientWidth / 2, canvas.clientHeight / 2], [0.5, 0.5]),
      z: () => map.act({ type: "undo" }),
    }[event.key];
    if (!act || ((event.ctrlKey || event.metaKey) && event.key !== "z")) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };

  root.onclick = ({ target }) => {
    const numbers = (text) => text.split(" ").map(Number);
    const asked = target.closest("button")?.dataset ?? {};
    if (asked.tool) map.use(asked.tool);
    if ("save" in asked) saveMap(map);
    if (asked.zoom) zoom(numbers(asked.zoom));
    if (asked.pan) step(numbers(asked.pan));
    if (asked.action) map.act({ type: asked.action, length: Number(asked.length ?? 0) });
  };
}
