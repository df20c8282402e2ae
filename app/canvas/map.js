// The map: the frame that Python last sent, a camera on it, and a queue of events going back.

const RESEND_AFTER = 8000; // ms: an event may be lost with the connection

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** The table comes as JSON text, with the names of its columns in the first row. */
function readRegions(text) {
  const [names, ...rows] = JSON.parse(text);
  return rows.map((row) => {
    const region = {};
    names.forEach((name, i) => (region[name] = row[i]));
    return region;
  });
}

const spelled = (region) => [...wordsOf(region).map((word) => word.text), ...(region.kind === "sentence" ? [] : ["…"])].join(" ");

class SentenceMap {
  camera = UNIT; // where the visitor wants to look; `flight` may still be on the way there
  flight = null;
  data = null;
  regions = [];
  layer = null; // the regions, painted once: hovering, panning and flying only move this picture
  backdrops = []; // the layers of earlier frames, which fill the edges until the next one comes
  queue = [];
  pending = null;
  counter = 0;
  name = Math.random().toString(36).slice(2);

  constructor(root) {
    this.root = root;
    this.canvas = root.querySelector("canvas");
    this.tip = root.querySelector(".tip");
    this.headline = root.querySelector(".headline");
    this.hint = [...this.headline.childNodes];
    listen(this, root, this.canvas);
    this.use("line");
    new ResizeObserver(() => this.repaint()).observe(this.canvas);
    document.fonts.ready.then(() => {
      wordWidths.clear();
      for (const region of this.regions) delete region.wordings;
      this.layer = null;
      this.repaint();
    });
  }

  // From Python.

  receive(data, regions) {
    const answered = this.pending?.id === data.answered ? this.pending : null;
    if (answered) this.pending = null;
    if (this.data && data.frame !== this.data.frame) {
      const asked = answered && ["click", "line", "more", "again", undefined].includes(answered.action?.type);
      if (asked) this.rebase(answered.camera);
      else this.flyFrom(data.before, answered);
    } else if (answered && !this.queue.length) this.camera = UNIT; // the move was refused
    if (answered?.action?.type === "line") this.points = null;
    if (!this.data && data.staging) this.stage(data.staging);
    this.data = data;
    if (regions && data.scene !== this.scene) {
      [this.scene, this.regions, this.layer] = [data.scene, readRegions(regions), null];
      this.describe();
    }
    this.root.querySelector("[data-action=undo]").disabled = !data.canUndo;
    if (![this.pending, ...this.queue].some((event) => event?.action?.type === "click")) {
      this.chosen = null;
      if (this.isReading || (data.staging && data.reading)) this.read(data.reading);
    }
    const isIdle = !this.pending && !this.queue.length;
    if (isIdle && data.scene !== this.scene) this.act({ type: "again" }); // mounted afresh
    else if (isIdle && data.unfinished) this.act({ type: "more" });
    this.flush();
    this.hover(this.pointer);
    this.repaint();
  }

  /** On a page that has set the map up, there is nothing to draw: a drag pans. */
  stage({ title }) {
    this.root.classList.add("staged");
    this.root.querySelector(".title").textContent = title;
    this.hint = ["Click to read; drag and scroll to look around."];
    this.read(null);
    this.use("pan");
  }

  read(sentence) {
    this.isReading = Boolean(sentence);
    this.headline.classList.toggle("reading", this.isReading);
    this.headline.replaceChildren(...(sentence ? [sentence] : this.hint));
  }

  /** The new frame is the camera that was sent: carry on from it without a jump. */
  rebase(sent) {
    const convert = (camera) => (sameCamera(camera, sent) ? UNIT : relativeTo(sent, camera));
    this.camera = convert(this.camera);
    for (const event of this.queue) event.camera = convert(event.camera);
    if (this.flight) this.flight.from = convert(this.flight.from);
    const kept = [...this.backdrops.slice(-1), { layer: this.layer, window: UNIT }];
    this.backdrops = kept.map(({ layer, window }) => ({ layer, window: convert(window) }));
  }

  /** Python chose the window. Only buttons pressed meanwhile still make sense. */
  flyFrom(before, answered) {
    this.queue = this.queue.filter((event) => event.action && "length" in event.action);
    for (const event of this.queue) event.camera = UNIT;
    if (!answered && this.pending) this.pending.action = { type: "overtaken" };
    const from = takeOff(before);
    this.camera = UNIT;
    this.backdrops = [{ layer: this.layer, window: from }];
    this.glide(from, 550);
  }

  describe() {
    const { axes, prefix, legend } = this.data;
    ["across", "up"].forEach((side, i) => {
      const { low = "", title = "", high = "" } = axes[i] ?? {};
      [low, title, high].forEach((text, j) => (this.root.querySelector(`.${side}`).children[j].textContent = text));
    });
    const crumbs = prefix.map((word, i) => {
      const button = element("button", word, { title: "Show all that starts like this" });
      Object.assign(button.dataset, { action: "prefix", length: i + 1 });
      return button;
    });
    this.root.querySelector(".prefix").replaceChildren(...(crumbs.length ? ["All start with", ...crumbs] : []));
    const keys = legend.keys.map(([label, colour]) => element("span", label, { className: "key", style: `background:${colour}` }));
    if (this.regions.some(({ kind }) => kind === "band" || kind === "prefix")) {
      keys.push(element("span", "more inside", { className: "key striped" }));
    }
    if (this.data.unfinished) keys.push(element("i", "filling in…"));
    this.root.querySelector(".legend").replaceChildren(legend.title, ...keys);
  }

  // To Python.

  /** What is drawn there is said at once. Python's answer follows, with the rest. */
  click(pixel, at) {
    this.act({ type: "click", at });
    const region = this.regionAt(pixel);
    this.chosen = region?.kind === "sentence" ? region : null;
    this.read(region ? spelled(region) : "…");
    this.repaint();
  }

  newGesture() {
    return `${this.name}-${++this.counter}`;
  }

  move(camera, { gesture = this.newGesture(), glide = false } = {}) {
    const next = keepInside(camera, this.data.cube);
    if (this.data.axes.length === 1) next.splice(2, 2, 0, 1);
    if (sameCamera(next, this.camera) || Math.min(next[1] - next[0], next[3] - next[2]) < 1e-9) return;
    if (glide) this.glide(this.shown(), 180);
    else this.flight = null;
    this.camera = next;
    const last = this.queue.at(-1);
    if (last && !last.action && last.gesture === gesture) last.camera = next;
    else this.queue.push({ camera: next, gesture, action: null });
    this.hover(null);
    this.flush();
    this.repaint();
  }

  act(action) {
    this.queue.push({ camera: this.camera, gesture: this.newGesture(), action });
    this.flush();
  }

  flush() {
    if (!this.pending && this.queue.length) {
      this.pending = { ...this.queue.shift(), id: this.newGesture(), frame: this.data.frame, has: this.scene ?? null };
      this.post();
    }
    if (!this.pending) clearTimeout(this.timer);
    this.root.setAttribute("aria-busy", Boolean(this.pending));
  }

  post() {
    this.send("event", { ...this.pending, time: Date.now() });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.root.isConnected && this.post(), RESEND_AFTER);
  }

  // Handled here alone.

  use(tool) {
    this.tool = this.root.dataset.using = tool;
    for (const button of this.root.querySelectorAll("[data-tool]")) {
      button.setAttribute("aria-pressed", button.dataset.tool === tool);
    }
  }

  sketch(points) {
    this.points = points;
    this.hover(null);
    this.repaint();
  }

  regionAt([x, y]) {
    const pen = this.pen();
    return this.regions.findLast((region) => {
      const rect = region.kind !== "parent" && screenRect(pen, region);
      return rect && x >= rect[0] && x <= rect[0] + rect[2] && y >= rect[1] && y <= rect[1] + rect[3];
    });
  }

  /** A double click fills the screen with an unopened region, and otherwise just zooms. */
  enter(pixel, shares) {
    const region = this.regionAt(pixel);
    const bounds = region && region.kind !== "sentence" && [region.x0, region.x1, region.y0, region.y1];
    const size = bounds && relativeTo(this.camera, bounds);
    const isSmall = bounds && (size[1] - size[0]) * (size[3] - size[2]) < 0.25;
    this.move(isSmall ? bounds : zoomed(this.camera, [0.35, 0.35], shares), { glide: true });
  }

  hover(pixel) {
    this.pointer = pixel;
    const region = (pixel && this.regionAt(pixel)) || null;
    if (region !== this.hovered) this.repaint();
    this.hovered = region;
    this.tip.hidden = !region;
    if (!region) return;
    const [sentence, more, odds] = this.tip.children;
    sentence.textContent = spelled(region);
    const inside = region.more ? `${region.more.replace("\t", ": ")}. ` : "";
    more.textContent = region.kind === "sentence" ? "" : `${inside}Double-click to look inside.`;
    odds.textContent = region.odds;
    const place = (at, size, room) => Math.max(0, at + 16 + size < room ? at + 16 : at - 12 - size);
    this.tip.style.left = `${place(pixel[0], this.tip.offsetWidth, this.canvas.clientWidth)}px`;
    this.tip.style.top = `${place(pixel[1], this.tip.offsetHeight, this.canvas.clientHeight)}px`;
  }

  glide(from, duration) {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.flight = isCalm ? null : { from, duration, began: performance.now() };
  }

  shown() {
    const t = this.flight ? (performance.now() - this.flight.began) / this.flight.duration : 1;
    if (t >= 1) this.flight = null;
    return this.flight ? between(this.flight.from, this.camera, 1 - (1 - t) ** 3) : this.camera;
  }

  pen() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const family = getComputedStyle(this.root).fontFamily;
    const type = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    return { width, height, camera: this.shown(), family, scale: Math.max(type, Math.min(width / 950, height / 480)) };
  }

  repaint() {
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      if (this.data) this.paint();
      if (this.flight) this.repaint();
    });
  }

  paint() {
    const pen = this.pen();
    if (!pen.width || !pen.height) return;
    const ctx = clearedContext(this.canvas, pen);
    if (this.layer?.width !== this.canvas.width || this.layer.height !== this.canvas.height) {
      this.layer = document.createElement("canvas");
      paintRegions(clearedContext(this.layer, pen), { ...pen, camera: UNIT }, this.regions);
    }
    const earlier = sameCamera(pen.camera, UNIT) ? [] : this.backdrops;
    for (const { layer, window } of [...earlier, { layer: this.layer, window: UNIT }]) {
      if (layer) paintLayer(ctx, pen, layer, window);
    }
    if (this.data.staging?.isFaded) paintVeil(ctx, pen);
    if (this.hovered) paintOutline(ctx, pen, this.hovered, DARK, 2);
    paintMarks(ctx, pen, this.data.marks.filter(({ shape }) => !(this.chosen && ["box", "dot"].includes(shape))));
    if (this.chosen) paintOutline(ctx, pen, this.chosen, ACCENT, 3);
    if (this.points) paintLine(ctx, this.points, false);
  }
}

export default function mount({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".map");
  root.map ??= new SentenceMap(root);
  root.map.send = setStateValue;
  root.map.receive(...data);
}
