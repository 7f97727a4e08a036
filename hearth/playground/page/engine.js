// The page's side of a worker that runs Hearth.

const TYPES = { uint8: Uint8Array, uint16: Uint16Array, int32: Int32Array, float32: Float32Array };

export class Stopped extends Error {}

/** Python said no, and is as it was. */
export class Refusal extends Error {}

export class Engine {
  #worker = null;
  #waiting = new Map();
  #calls = 0;

  constructor(wheels, { onProgress = () => {}, onPrint = () => {}, onStop = () => {} } = {}) {
    Object.assign(this, { wheels, onProgress, onPrint, onStop });
  }

  get running() {
    return this.#worker !== null;
  }

  get working() {
    return this.#waiting.size > 0;
  }

  start() {
    this.#worker ??= this.#newWorker();
  }

  /** Call a method of the Python `Workbench`. */
  async call(name, ...values) {
    if (!this.running) throw new Stopped();
    const arrays = [];
    const text = JSON.stringify(values, (_, value) =>
      value instanceof Uint8Array ? { $array: arrays.push(value) - 1 } : value,
    );
    const id = ++this.#calls;
    this.#worker.postMessage({ wheels: this.wheels, id, name, text, arrays });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** End Python, even in an endless loop. Its scene goes with it. */
  stop(reason = new Stopped()) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
    this.onStop();
  }

  #newWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      this.stop(new Error(`Python could not start: ${event.message ?? "its files did not load"}`));
    };
    worker.onmessage = ({ data }) => this.#heard(data);
    return worker;
  }

  #heard({ id, json, parts, crash, progress, printed }) {
    if (progress !== undefined) return this.onProgress(String(progress));
    if (printed !== undefined) return this.onPrint(String(printed));
    if (crash !== undefined) return this.stop(new Error(`Python stopped: ${crash}`));
    const waiting = this.#waiting.get(id);
    if (!waiting) return;
    this.#waiting.delete(id);
    const answer = JSON.parse(json, (_, value) =>
      Number.isInteger(value?.$array) && value.type in TYPES ? new TYPES[value.type](parts[value.$array].buffer) : value,
    );
    if (answer.refusal) waiting.reject(new Refusal(answer.refusal));
    else waiting.resolve(answer);
  }
}
