// data: { label, caption, keys, groups: [{ colour, corners, places, sentences, rings, lines }], star, pick, answer }

const MARGIN = 12;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1], Enter: [0, 0] };

class Scatter {
  constructor(root) {
    this.canvas = root.querySelector("canvas");
    this.tip = root.querySelector(".hover");
    this.answer = root.querySelector(".answer");
    this.caption = root.querySelector("figcaption span");
    root.querySelector("button").onclick = () => this.save(getComputedStyle(root).fontFamily);
    new ResizeObserver(() => this.paint()).observe(this.canvas);
    this.canvas.onpointerdown = (event) => {
      if (event.button) return;
      this.canvas.setPointerCapture(event.pointerId);
      this.drag = [this.place(event)];
    };
    this.canvas.onpointermove = (event) => {
      if (!this.drag) return this.hover(event);
      const [x, y] = this.pixel(this.drag[0]);
      if (this.drag[1] || Math.hypot(x - event.offsetX, y - event.offsetY) > 5) this.drag[1] = this.place(event);
      this.tip.hidden = true;
      this.paint();
    };
    this.canvas.onpointerup = () => {
      if (this.drag) this.send("pick", (this.data.pick = this.drag));
      this.canvas.onpointercancel();
    };
    this.canvas.onpointercancel = () => {
      this.drag = null;
      this.paint();
    };
    this.canvas.onpointerleave = () => (this.tip.hidden = true);
    this.canvas.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const from = this.data.pick?.at(-1) ?? [0.5, 0.5];
      const to = from.map((x, i) => Math.min(Math.max(x + ARROWS[event.key][i] / 20, 0), 1));
      this.send("pick", (this.data.pick = [to]));
      this.paint();
    };
  }

  save(family) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    savePicture(this.data.label.replace(", ", "-"), width, height + 36, (ctx) => {
      this.draw(ctx);
      ctx.font = `11px ${family}`;
      paintKeys(ctx, [[this.data.caption, "#1b2430"]], 0, height + 8);
      const length = this.data.keys.reduce((sum, [text]) => sum + ctx.measureText(text).width, 0);
      ctx.font = `${11 * Math.min(1, (width - 13 * this.data.keys.length) / length)}px ${family}`;
      paintKeys(ctx, this.data.keys, 0, height + 25);
    });
  }

  receive(data) {
    this.data = data;
    Object.assign(this.answer, { hidden: !data.answer, textContent: data.answer });
    this.answer.style.top = data.pick?.[0][1] > 0.7 ? "40%" : "0";
    this.caption.textContent = data.caption;
    this.canvas.setAttribute("aria-label", `${data.label}. Arrow keys move the point that is read.`);
    this.paint();
  }

  pixel([u, v]) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return [MARGIN + u * (width - 2 * MARGIN), height - MARGIN - v * (height - 2 * MARGIN)];
  }

  place({ offsetX, offsetY }) {
    const share = (at, size) => (Math.min(Math.max(at, 0), size) - MARGIN) / (size - 2 * MARGIN);
    return [share(offsetX, this.canvas.clientWidth), 1 - share(offsetY, this.canvas.clientHeight)];
  }

  hover({ offsetX, offsetY }) {
    let [nearest, least] = [null, 12];
    for (const { places, sentences } of this.data.groups) {
      places.forEach((place, i) => {
        const [x, y] = this.pixel(place);
        const distance = Math.hypot(x - offsetX, y - offsetY);
        if (distance < least) [nearest, least] = [sentences[i], distance];
      });
    }
    Object.assign(this.tip, { hidden: nearest === null, textContent: nearest });
    const isLow = offsetY > this.canvas.clientHeight / 2;
    this.tip.style.top = `${isLow ? offsetY - 14 - this.tip.offsetHeight : offsetY + 18}px`;
  }

  paint() {
    if (!this.data) return;
    const { canvas } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const ctx = canvas.getContext("2d");
    ctx.scale(devicePixelRatio, devicePixelRatio);
    this.draw(ctx);
  }

  draw(ctx) {
    const { canvas, data } = this;
    const trace = (paths) => {
      ctx.beginPath();
      for (const path of paths) path.forEach((place, i) => ctx[i ? "lineTo" : "moveTo"](...this.pixel(place)));
    };
    // A regular polygon, or with `inner` a star. Shapes tell the groups apart without colour.
    const marker = (place, corners, radius, inner = radius) => {
      const [x, y] = this.pixel(place);
      for (let i = 0; i < corners; i++) {
        const [angle, r] = [(2 * Math.PI * i) / corners, i % 2 ? inner : radius];
        ctx[i ? "lineTo" : "moveTo"](x + r * Math.sin(angle), y - r * Math.cos(angle));
      }
      ctx.closePath();
    };
    for (const { colour, rings, lines } of data.groups) {
      trace(rings);
      Object.assign(ctx, { fillStyle: `${colour}1f` }).fill("evenodd");
      trace([...rings, ...lines]);
      Object.assign(ctx, { strokeStyle: colour, lineWidth: 1.3, lineJoin: "round" }).stroke();
    }
    const size = Math.max(2.6, canvas.clientWidth / 130);
    for (const { colour, corners, places } of data.groups) {
      ctx.beginPath();
      const isCross = corners === 8;
      for (const place of places) marker(place, corners, size * (corners < 9 ? 1.25 : 0.9), isCross ? size / 3 : undefined);
      Object.assign(ctx, { fillStyle: `${colour}d9` }).fill();
    }
    const pick = this.drag ?? data.pick;
    if (pick) {
      trace([pick]);
      marker(pick[0], 24, 5);
      Object.assign(ctx, { strokeStyle: "#fff", lineWidth: 6, lineCap: "round" }).stroke();
      Object.assign(ctx, { strokeStyle: "#1b2430", lineWidth: 2.5 }).stroke();
    }
    if (data.star) {
      ctx.beginPath();
      marker(data.star, 10, 13, 5.5);
      Object.assign(ctx, { fillStyle: "#ffd23f", strokeStyle: "#1b2430", lineWidth: 1.5 }).fill();
      ctx.stroke();
    }
  }
}

export default function mount({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".scatter");
  root.scatter ??= new Scatter(root);
  root.scatter.send = setTriggerValue;
  root.scatter.receive(data);
}
