// Requests to whatever holds the rows, and their answers. It knows nothing of how they travel.

/** The kernel no longer has a table, or is itself gone. */
export class Gone extends Error {}

/** Sends `close` when the other end has gone. */
export class Connection extends EventTarget {
  /** @type {Map<string, {resolve(reply: any): void, reject(error: Error): void}>} */
  #pending = new Map();
  // Every page that shows a widget hears the answers to all of them.
  #name = Math.random().toString(36).slice(2);
  #count = 0;
  #isClosed = false;
  #send;

  /** @param {(request: object) => unknown} send */
  constructor(send) {
    super();
    this.#send = send;
  }

  /**
   * A reply that comes with buffers is given in a list, before them.
   * @param {object} request
   * @returns {Promise<any>}
   */
  request(request) {
    if (this.#isClosed) return Promise.reject(new Gone(""));
    const number = `${this.#name}-${++this.#count}`;
    return new Promise((resolve, reject) => {
      this.#pending.set(number, { resolve, reject });
      this.#send({ ...request, number });
    });
  }

  /** @type {(data: Record<string, any>, buffers?: (ArrayBuffer | DataView)[]) => void} */
  receive(data, buffers) {
    const request = this.#pending.get(data.number);
    this.#pending.delete(data.number);
    if (data.error) request?.reject(new (data.gone ? Gone : Error)(data.error));
    else if (buffers?.length) request?.resolve([JSON.parse(data.reply), ...buffers]);
    else request?.resolve(JSON.parse(data.reply));
  }

  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const { reject } of this.#pending.values()) reject(new Gone(""));
    this.dispatchEvent(new Event("close"));
  }
}
