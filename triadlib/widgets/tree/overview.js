// The whole tree squeezed into a strip, with a frame around the part that is in the window.

const FRAME_INK = "#3a9ad9";

class Overview {
  // `plot` is the box that scrolls.
  constructor(canvas, plot) {
    [this.canvas, this.plot] = [canvas, plot];
    plot.addEventListener("scroll", () => this.frame());
    for (const type of ["pointerdown", "pointermove"]) canvas.addEventListener(type, (event) => this.drag(event));
  }

  drag({ buttons, offsetX, offsetY, pointerId }) {
    const { canvas, plot } = this;
    if (buttons !== 1) return;
    canvas.setPointerCapture(pointerId);
    plot.scrollTo(
      (offsetX / canvas.clientWidth) * plot.scrollWidth - plot.clientWidth / 2,
      (offsetY / canvas.clientHeight) * plot.scrollHeight - plot.clientHeight / 2,
    );
  }

  draw({ data, layout }) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.picture = null;
    if (!width || !height) return;
    const pixels = { width: Math.ceil(width * devicePixelRatio), height: Math.ceil(height * devicePixelRatio) };
    Object.assign(this.canvas, pixels);
    this.picture = Object.assign(document.createElement("canvas"), pixels);
    const pen = this.picture.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    for (const { name, x, y, line, marker } of data) {
      const at = (index) => {
        const [across, down] = fromCorner(layout, x[index], y[index]);
        return [(across * width) / layout.width, (down * height) / layout.height];
      };
      if (line) {
        Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width / 2 });
        pen.beginPath();
        x.forEach((each, index) => each !== null && pen[x[index - 1] == null ? "moveTo" : "lineTo"](...at(index)));
        pen.stroke();
      } else if (marker) {
        const radius = name === "current" ? 4 : 1;
        x.forEach((_, index) => {
          pen.fillStyle = name === "current" ? marker.line.color : marker.color[index];
          pen.fillRect(...at(index).map((each) => each - radius), 2 * radius, 2 * radius);
        });
      }
    }
    this.frame();
  }

  frame() {
    const { canvas, plot, picture } = this;
    if (!picture) return;
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, 0, 0);
    const [x, y] = [canvas.width / plot.scrollWidth, canvas.height / plot.scrollHeight];
    Object.assign(pen, { strokeStyle: FRAME_INK, lineWidth: 2 * devicePixelRatio });
    const size = [plot.clientWidth * x, plot.clientHeight * y].map((length) => Math.max(length - 2, 6));
    pen.strokeRect(plot.scrollLeft * x + 1, plot.scrollTop * y + 1, ...size);
  }
}

// A point of a figure, in pixels from its top left corner before any zoom.
function fromCorner({ xaxis, yaxis }, x, y) {
  return [x - xaxis.range[0], y - yaxis.range[1]];
}
